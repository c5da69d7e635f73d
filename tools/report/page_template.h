#ifndef ORIGO_TOOLS_REPORT_PAGE_TEMPLATE_H_
#define ORIGO_TOOLS_REPORT_PAGE_TEMPLATE_H_

#include <string_view>

namespace origo {

// page/page.html with its style and scripts, and with "{{data}}" left to fill.
extern const std::string_view kPageTemplate;

}  // namespace origo

#endif  // ORIGO_TOOLS_REPORT_PAGE_TEMPLATE_H_
