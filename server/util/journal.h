/* The server's log: one line an event, on standard error. Never give it a token. */
#pragma once

/* "TIME EVENT details". Whatever is in the details, they stay on one harmless line. */
__attribute__((format(printf, 2, 3))) void journal(const char *event, const char *format, ...);
