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
