config_setting(
    name = "warnings_are_errors",
    define_values = {"origo_warnings": "errors"},
    visibility = ["//:__subpackages__"],
)
