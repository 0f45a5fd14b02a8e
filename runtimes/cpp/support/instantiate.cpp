// A plugin for making precompiled headers. GCC puts off instantiating the templates that a header itself uses, and
// would do so again for each program: a quarter of a second for <bits/stdc++.h>. This has it done once.
#include "gcc-plugin.h"

#include "cp/cp-tree.h"

int plugin_is_GPL_compatible;

static void after_declaration(void *declaration, void *) {
    tree name = DECL_NAME(static_cast<tree>(declaration));
    if (name && id_equal(name, "__end_of_precompiled_header")) instantiate_pending_templates(0);
}

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *) {
    register_callback(plugin->base_name, PLUGIN_FINISH_DECL, after_declaration, nullptr);
    return 0;
}
