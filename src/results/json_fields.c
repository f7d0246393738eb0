#include "results/json_fields.h"

#include "results/summary.h"

#define FIELD(name, how, member, when)                                                                       \
    { .key = name, .kind = how, .offset = offsetof(RECORD, member), .presence = FIELD_##when }
#define CHOICE(name, member, names, when)                                                                    \
    { name, offsetof(RECORD, member), AS_CHOICE, FIELD_##when, names, sizeof(names)[0], COUNT_OF(names) }
#define PLACE_FIELDS(place)                                                                                  \
    FIELD("file", AS_TEXT, place.file, ALWAYS), FIELD("line", AS_LINE, place.line, ALWAYS),                  \
        FIELD("column", AS_LINE, place.column, IF_SET)
#define CONFIG_FIELDS(config)                                                                                \
    FIELD("block", AS_DIMS, config.block, ALWAYS), FIELD("grid", AS_DIMS, config.grid, ALWAYS),              \
        FIELD("block_axes", AS_AXES, config.block, IF_SET),                                                  \
        FIELD("grid_axes", AS_AXES, config.grid, IF_SET),                                                    \
        FIELD("dynamic_smem", AS_FIGURE, config.dynamic_smem, ALWAYS),                                       \
        FIELD("opt_in", AS_FLAG, config.opt_in, ALWAYS),                                                     \
        FIELD("opt_in_bytes", AS_FIGURE, config.opt_in_bytes, IF_SET),                                       \
        FIELD("cluster", AS_DIMS_OR_NONE, config.cluster, ALWAYS),                                           \
        FIELD("non_portable_cluster", AS_FLAG, config.non_portable_cluster, ALWAYS),                         \
        FIELD("cooperative", AS_FLAG, config.cooperative, ALWAYS)

#define RECORD KernelResult
const JsonField kernel_fields[] = {
    FIELD("name", AS_TEXT, name, REQUIRED),
    FIELD("symbol", AS_TEXT, symbol, REQUIRED),
    FIELD("input", AS_TEXT, input, REQUIRED),
    FIELD("source", AS_TEXT, source, ALWAYS),
    FIELD("container", AS_FIGURE, container, ALWAYS),
    FIELD("arch", AS_TEXT, arch, ALWAYS),
    FIELD("target", AS_TEXT, target, ALWAYS),
    FIELD("target_arch", AS_FIGURE, target_arch, ALWAYS),
    CHOICE("basis", basis, basis_names, REQUIRED),
    FIELD("ignored", AS_FLAG, ignored, ALWAYS),
    FIELD("registers", AS_FIGURE, needs.registers, REQUIRED),
    FIELD("static_smem", AS_FIGURE, needs.static_smem, REQUIRED),
    FIELD("stack", AS_FIGURE, needs.stack, ALWAYS),
    FIELD("spill_bytes", AS_FIGURE, needs.spill_bytes, ALWAYS),
    FIELD("parameter_bytes", AS_FIGURE, needs.parameter_bytes, ALWAYS),
    FIELD("barriers", AS_FIGURE, needs.barriers, ALWAYS),
    FIELD("launch_bounds", AS_FIGURE, needs.launch_bounds, ALWAYS),
    FIELD("required_block", AS_DIMS_OR_NONE, needs.required_block, ALWAYS),
    FIELD("cluster_dims", AS_DIMS_OR_NONE, needs.cluster_dims, ALWAYS),
    FIELD("max_cluster", AS_FIGURE, needs.max_cluster, ALWAYS),
    FIELD("max_threads", AS_FIGURE, max_threads, ALWAYS),
    FIELD("cluster_required", AS_FLAG, needs.cluster_required, IF_SET),
    FIELD("grid_counts_clusters", AS_FLAG, needs.grid_counts_clusters, IF_SET),
    FIELD("caps_registers", AS_FLAG, needs.caps_registers, IF_SET),
    FIELD("calls_across_files", AS_FLAG, needs.calls_across_files, IF_SET),
    FIELD("lto", AS_FLAG, lto, IF_SET),
    FIELD("may_jit", AS_FLAG, may_jit, IF_SET),
    FIELD("internal", AS_FLAG, is_internal, IF_SET),
    FIELD("device_launched", AS_FLAG, is_device_launched, IF_SET),
    FIELD("unused", AS_FLAG, is_unused, IF_SET),
    FIELD("not_launched", AS_FLAG, not_launched, IF_SET),
    FIELD("caveat", AS_TEXT, caveat, IF_SET),
    {0},
};
#undef RECORD

#define RECORD LaunchResult
const JsonField launch_result_fields[] = {
    FIELD("label", AS_TEXT, launch.label, ALWAYS),
    CHOICE("origin", launch.origin, origins, REQUIRED),
    PLACE_FIELDS(launch.place),
    CONFIG_FIELDS(launch.config),
    CHOICE("verdict", verdict, verdict_names, REQUIRED),
    FIELD("blocks_per_sm", AS_FIGURE, blocks_per_sm, ALWAYS),
    FIELD("occupancy", AS_OCCUPANCY, occupancy, ALWAYS),
    FIELD("max_registers", AS_FIGURE, max_registers, ALWAYS),
    FIELD("max_dynamic_smem", AS_FIGURE, max_dynamic_smem, ALWAYS),
    FIELD("unbound", AS_TEXTS, unbound, IF_SET),
    FIELD("formulas", AS_FORMULAS, launch.formulas, IF_SET),
    FIELD("loss", AS_LOSS, launch.loss, IF_SET),
    FIELD("source", AS_TEXT, launch.source, IF_SET),
    FIELD("library", AS_FLAG, launch.in_library, IF_SET),
    FIELD("unasked", AS_FLAG, launch.is_unasked, IF_SET),
    FIELD("fits_below_witness", AS_FLAG, witness.fits_below, IF_SET),
    FIELD("fails_above_witness", AS_FLAG, witness.holds_onward, IF_SET),
    {0},
};
#undef RECORD

static const char *const reported_severities[] = {[SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning"};

#define RECORD Finding
const JsonField finding_fields[] = {
    CHOICE("rule", rule, rules, REQUIRED),
    CHOICE("severity", severity, reported_severities, REQUIRED),
    FIELD("advice", AS_FLAG, is_advice, IF_SET),
    FIELD("kernel", AS_TEXT, kernel, ALWAYS),
    FIELD("symbol", AS_TEXT, symbol, ALWAYS),
    FIELD("input", AS_TEXT, input, ALWAYS),
    FIELD("target", AS_TEXT, target, ALWAYS),
    FIELD("label", AS_TEXT, label, ALWAYS),
    PLACE_FIELDS(place),
    FIELD("message", AS_TEXT, wording.message, REQUIRED),
    FIELD("fixes", AS_TEXTS, wording.fixes, ALWAYS),
    FIELD("launch", AS_SITE, library_line, IF_SET),
    FIELD("reason", AS_TEXT, waiver_reason, IF_SET),
    FIELD("waived_by", AS_TEXTS, waived_by, IF_SET),
    {0},
};
#undef RECORD

#define RECORD TargetSummary
const JsonField target_summary_fields[] = {
    FIELD("target", AS_TEXT, target, REQUIRED),
    FIELD("kernels", AS_FIGURE, kernels, REQUIRED),
    FIELD("proved", AS_FIGURE, outcomes[OUTCOME_PROVED], REQUIRED),
    FIELD("with_ceilings", AS_FIGURE, outcomes[OUTCOME_CEILING], REQUIRED),
    FIELD("unchecked", AS_FIGURE, outcomes[OUTCOME_UNCHECKED], REQUIRED),
    FIELD("failing", AS_FIGURE, outcomes[OUTCOME_FAILS], REQUIRED),
    FIELD("not_launched", AS_FIGURE, outcomes[OUTCOME_NOT_LAUNCHED], REQUIRED),
    FIELD("native", AS_FIGURE, codes[CODE_NATIVE], REQUIRED),
    FIELD("jit", AS_FIGURE, codes[CODE_JIT], REQUIRED),
    FIELD("no_code", AS_FIGURE, codes[CODE_NONE], REQUIRED),
    FIELD("waived", AS_FIGURE, waived, REQUIRED),
    {0},
};
#undef RECORD

#define EDGE_FIELDS(key)                                                                                     \
    FIELD("of", AS_TEXT, of, REQUIRED), FIELD(key, AS_FIGURE, value, REQUIRED),                              \
        CHOICE("rule", rule, rules, REQUIRED), FIELD("kernel", AS_TEXT, kernel, REQUIRED),                   \
        FIELD("targets", AS_TEXTS, targets, REQUIRED), PLACE_FIELDS(place),                                  \
        FIELD("call", AS_SITE, call, IF_SET), FIELD("kernels", AS_FIGURE, kernels, REQUIRED),                \
        FIELD("formula", AS_TEXT, formula, IF_SET), FIELD("inputs", AS_TEXT, inputs, IF_SET),                \
        FIELD("change", AS_CHANGE, change, IF_SET)

#define RECORD Edge
const JsonField low_ceiling_fields[] = {EDGE_FIELDS("most"), {0}};
const JsonField high_floor_fields[] = {EDGE_FIELDS("least"), {0}};
#undef RECORD

#define RECORD Remedy
const JsonField remedy_fields[] = {
    FIELD("name", AS_TEXT, name, REQUIRED), FIELD("kernels", AS_FIGURE, kernels, REQUIRED), {0}};
#undef RECORD

#define RECORD InputUse
const JsonField input_use_fields[] = {
    FIELD("name", AS_TEXT, input, REQUIRED),
    FIELD("manifest", AS_TEXT, stated_at.file, REQUIRED),
    FIELD("manifest_line", AS_LINE, stated_at.line, REQUIRED),
    FIELD("kernel", AS_TEXT, kernel, REQUIRED),
    PLACE_FIELDS(place),
    FIELD("replaces_local", AS_FLAG, replaces_local, IF_SET),
    {0},
};
#undef RECORD

#define RECORD FileStamp
const JsonField file_stamp_fields[] = {
    FIELD("file", AS_TEXT, file, REQUIRED), FIELD("checksum", AS_TEXT, checksum, ALWAYS), {0}};
#undef RECORD

#define RECORD Waiver
const JsonField waiver_fields[] = {
    FIELD("file", AS_TEXT, place.file, REQUIRED),
    FIELD("line", AS_LINE, place.line, REQUIRED),
    FIELD("rules", AS_TEXTS, rules, ALWAYS),
    FIELD("reason", AS_TEXT, reason, ALWAYS),
    FIELD("next_line", AS_FLAG, covers_next_line, IF_SET),
    FIELD("problem", AS_TEXT, problem, IF_SET),
    {0},
};
#undef RECORD

#define RECORD Change
const JsonField change_fields[] = {
    CHOICE("change", kind, change_names, REQUIRED), FIELD("kernel", AS_TEXT, kernel, REQUIRED),
    FIELD("target", AS_TEXT, target, REQUIRED),     FIELD("input", AS_TEXT, input, REQUIRED),
    FIELD("detail", AS_TEXT, detail, REQUIRED),     {0},
};
#undef RECORD

#define SOURCE_LAUNCH_FIELDS                                                                                 \
    FIELD("symbol", AS_TEXT, symbol, ALWAYS), PLACE_FIELDS(place), CONFIG_FIELDS(config),                    \
        FIELD("formulas", AS_FORMULAS, formulas, IF_SET), FIELD("loss", AS_LOSS, loss, IF_SET),              \
        FIELD("source", AS_TEXT, source, IF_SET), FIELD("library", AS_FLAG, in_library, IF_SET),             \
        FIELD("unasked", AS_FLAG, is_unasked, IF_SET),                                                       \
        FIELD("only_sets_attributes", AS_FLAG, only_sets_attributes, IF_SET)

#define RECORD Launch
const JsonField source_launch_fields[] = {SOURCE_LAUNCH_FIELDS, {0}};
// Its records are of the type LaunchResult, which starts with a Launch.
const JsonField without_kernel_fields[] = {SOURCE_LAUNCH_FIELDS, {0}};
#undef RECORD

#define RECORD SourceResult
const JsonField source_fields[] = {
    FIELD("file", AS_TEXT, file, REQUIRED),
    FIELD("input", AS_TEXT, input, REQUIRED),
    CHOICE("reading", status, reading_names, REQUIRED),
    FIELD("problem", AS_TEXT, problem, IF_SET),
    {0},
};
#undef RECORD

#define RECORD Results
const JsonField sidecar_fields[] = {FIELD("manifest_path", AS_TEXT, manifest_path, IF_SET),
                                    FIELD("source_path", AS_TEXT, source_path, IF_SET),
                                    FIELD("folder_uri", AS_TEXT, links.folder, IF_SET),
                                    FIELD("manifest_uri", AS_TEXT, links.manifest, IF_SET),
                                    FIELD("source_uri", AS_TEXT, links.source, IF_SET),
                                    FIELD("output_checksum", AS_TEXT, links.output_checksum, IF_SET),
                                    {0}};
#undef RECORD
