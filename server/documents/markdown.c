#include "server/documents/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <stdbool.h>
#include <string.h>

/* cmark-gfm would leave HTML out. A custom inline node shows its children and nothing else. */
static void make_plain(cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);
    bool is_block = type == CMARK_NODE_HTML_BLOCK;
    if (!is_block && type != CMARK_NODE_HTML_INLINE && type != CMARK_NODE_IMAGE)
        return;
    cmark_node *plain = cmark_node_new(is_block ? CMARK_NODE_PARAGRAPH : CMARK_NODE_CUSTOM_INLINE);
    if (type != CMARK_NODE_IMAGE) {
        cmark_node *text = cmark_node_new(CMARK_NODE_TEXT);
        cmark_node_set_literal(text, cmark_node_get_literal(node));
        cmark_node_append_child(plain, text);
    }
    while (cmark_node_first_child(node))
        cmark_node_append_child(plain, cmark_node_first_child(node));
    cmark_node_replace(node, plain);
    cmark_node_free(node);
}

char *markdown_to_html(const char *text)
{
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    cmark_parser_feed(parser, text, strlen(text));
    cmark_node *document = cmark_parser_finish(parser);

    /* A node may be changed only once the walk has left it. A leaf is left as it is entered. */
    cmark_iter *walk = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        if ((event == CMARK_EVENT_EXIT) == (cmark_node_get_type(node) == CMARK_NODE_IMAGE))
            make_plain(node);
    }
    cmark_iter_free(walk);

    char *html = cmark_render_html(document, CMARK_OPT_DEFAULT, NULL);
    cmark_node_free(document);
    cmark_parser_free(parser);
    return html;
}
