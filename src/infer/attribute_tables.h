// A function may ask for its kernel's attributes once for each device, and keep the answers:
//
//     static std::map<int, cudaFuncAttributes> table;
//     if (table.find(device) == table.end()) { ...; table.emplace(device, attributes); }
//     return table[device];
//
// What a container holds is lost, and a block that is worked out from it would be too. So the probe's
// AttributeTable takes the map's place, and trace/kept_attributes.h tells whose attributes it has.
#pragma once

#include "infer/outline.h"

// Rewrites each surviving one after the probe whose function has only those uses of it, all with one key.
void attribute_tables_rewrite(Tokens *tokens, const Outline *outline, size_t probe_position);
