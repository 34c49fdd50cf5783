#include "script/dot.h"

#include "base/arith.h"
#include "base/names.h"
#include "script/kernels.h"
#include "script/objects.h"

/* Inside a label's quotes. Graphviz also reads &name; there. */
static void print_escaped(struct console *console, const char *text)
{
    for (; *text; text++) {
        if (*text == '&')
            console_printf(console, "&amp;");
        else
            console_printf(console, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
}

static int launch_of(const struct node *node)
{
    vx_int32 launch = -1;
    vxQueryNode(node->handle, RVX_NODE_LAUNCH, &launch, sizeof launch);
    return launch;
}

/* Nodes that no launch works for are drawn faint. */
static void print_nodes(struct console *console, const struct graph *graph, int launch)
{
    for (int i = 0; i < graph->nodes.count; i++) {
        const struct node *node = &graph->nodes.at[i];
        if (launch_of(node) != launch)
            continue;
        console_printf(console, "%s    node%d [label=\"", launch >= 0 ? "    " : "", i);
        print_escaped(console, node->label ? node->label : short_kernel_name(node->name.text));
        VEC_EACH(argument, node->arguments) {
            if (argument->word.text[0] == '!') {
                console_printf(console, "\\n");
                print_escaped(console, argument->word.text + 1);
            }
        }
        console_printf(console, "\", shape=box%s];\n",
                       launch >= 0 ? "" : ", color=grey, fontcolor=grey");
    }
}

/* An object is known by the first argument that names it. */
struct mention {
    int node, argument;
};

static struct mention first_mention(const struct graph *graph, vx_reference ref)
{
    for (int i = 0; i < graph->nodes.count; i++) {
        for (int j = 0; j < graph->nodes.at[i].arguments.count; j++) {
            if (graph->nodes.at[i].arguments.at[j].ref == ref)
                return (struct mention){i, j};
        }
    }
    return (struct mention){0};
}

static void print_object(struct console *console, struct mention id,
                         const struct argument *argument)
{
    console_printf(console, "    data%d_%d [label=\"", id.node, id.argument);
    print_escaped(console, argument->word.text);
    vx_enum type = type_of(argument->ref);
    if (type == VX_TYPE_IMAGE) {
        struct shape shape = shape_of(argument->ref);
        console_printf(console, "\\n%ux%u %s", shape.width, shape.height,
                       name_of((vx_enum)shape.format).text);
    } else {
        console_printf(console, "\\n%s", name_of(type).text);
    }
    console_printf(console, "\"%s];\n", argument->object->is_virtual ? ", style=dashed" : "");
}

static void print_edges(struct console *console, const struct graph *graph, int index)
{
    const struct node *node = &graph->nodes.at[index];
    for (int i = 0; i < node->arguments.count; i++) {
        const struct argument *argument = &node->arguments.at[i];
        if (!argument->object)
            continue;
        struct mention id = first_mention(graph, argument->ref);
        if (id.node == index && id.argument == i)
            print_object(console, id, argument);

        if (argument->direction != VX_OUTPUT)
            console_printf(console, "    data%d_%d -> node%d;\n", id.node, id.argument, index);
        if (argument->direction != VX_INPUT)
            console_printf(console, "    node%d -> data%d_%d;\n", index, id.node, id.argument);
    }
}

void print_dot(struct console *console, const struct graph *graph)
{
    console_printf(console, "digraph {\n    label=\"");
    print_escaped(console, graph->name);
    console_printf(console, "\";\n");

    int last = -1;
    VEC_EACH(node, graph->nodes)
        last = (int)max_of(last, launch_of(node));
    print_nodes(console, graph, -1);
    for (int launch = 0; launch <= last; launch++) {
        console_printf(console, "    subgraph cluster_%d {\n        label=\"launch %d\";\n", launch,
                       launch);
        print_nodes(console, graph, launch);
        console_printf(console, "    }\n");
    }
    for (int i = 0; i < graph->nodes.count; i++)
        print_edges(console, graph, i);
    console_printf(console, "}\n");
}
