/* Markdown as HTML that is safe in a page. cmark-gfm renders it. */
#pragma once

/*
 * HTML in `text` stays text, a picture becomes its description, and a link that could run a script
 * loses its address. The caller frees the result. For the loop alone: cmark-gfm has global state.
 */
char *markdown_to_html(const char *text);
