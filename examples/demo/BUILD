load("@rules_shell//shell:sh_binary.bzl", "sh_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")

[
    rule(
        name = name,
        srcs = ["demo.sh"],
        args = [
            "$(rootpath //tools/kit:bin/origo)",
            "$(rootpath bitmap.c)",
        ],
        data = [
            "bitmap.c",
            "//tools/kit",
            "//tools/kit:bin/origo",
        ],
    )
    for name, rule in [
        ("demo", sh_binary),
        ("demo_test", sh_test),
    ]
]
