/* koth --man-page: koth(1) in roff, from the table of commands. The build installs it. */
#pragma once

void man_page_print(void);
