#include "inputs/project.h"

#include "util/path.h"

const Policy *project_policy_of(Project *project, const char *manifest_path) {
    Arena *arena = project->arena;
    manifest_path = project->named_manifest ? project->named_manifest : manifest_path;
    const char *key = manifest_path ? path_absolute(arena, manifest_path) : "";
    project->by_manifest.arena = arena;
    Policy *policy = map_get(&project->by_manifest, key);
    if (policy)
        return policy;
    Manifest *manifest =
        manifest_path ? manifest_load(arena, manifest_path, gpu_arch_number, project->error) : NULL;
    if (manifest_path && !manifest)
        return NULL;
    policy = policy_new(arena, manifest, project->overrides, project->error);
    if (policy)
        PUSH(arena, &project->policies, *map_slot(&project->by_manifest, key) = policy);
    return policy;
}

const Policy *project_policy_near(Project *project, const char *path) {
    Arena *arena = project->arena;
    const char *folder = path ? path_folder(arena, path) : ".";
    project->by_folder.arena = arena;
    const Policy *policy = map_get(&project->by_folder, folder);
    if (policy)
        return policy;
    const char *manifest = manifest_find(arena, folder);
    policy = project_policy_of(project, manifest || !path ? manifest : manifest_find(arena, "."));
    *map_slot(&project->by_folder, folder) = (void *)policy;
    return policy;
}
