#!/usr/bin/env bash
# Prints the C++ file that defines kPageTemplate.
#
#   embed_page.sh HTML STYLE SCRIPT...
set -euo pipefail

echo '#include "tools/report/page_template.h"'
printf '%s' 'const std::string_view origo::kPageTemplate = R"origo_page('
while IFS= read -r line; do
  case $line in
    '{{style}}') cat "$2" ;;
    '{{script}}') cat "${@:3}" ;;
    *) printf '%s\n' "$line" ;;
  esac
done <"$1"
echo ')origo_page";'
