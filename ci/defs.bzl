"""Origo's rules: cc_fuzz_test and origo_test. docs/bazel.md is their manual."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_test")
load("//ci/private:binary.bzl", "check_sanitizers", "fuzz_binary", "oss_fuzz_package")
load("//ci/private:inputs.bzl", "packed")
load("//ci/private:launcher.bzl", "origo_gate_test", "origo_launcher")
load("//ci/private:msan_test.bzl", "origo_msan_test")

# The engines of rules_fuzzing that libFuzzer can stand for.
_ENGINES = ["cc_engine", "libfuzzer", "oss_fuzz", "oss_fuzz_engine", "replay"]

def _pick(kwargs, names):
    return {name: kwargs[name] for name in names if name in kwargs}

def _baseline(baseline):
    """The launchers' attributes for a folder, or for a filegroup that is named after one."""
    if not baseline:
        return {}
    label = native.package_relative_label(baseline)
    is_folder = type(baseline) == "string" and ":" not in baseline and "//" not in baseline
    return {
        "baseline": (label.package + "/" + label.name).removeprefix("/"),
        "baseline_files": native.glob([baseline + "/**"], allow_empty = True) if is_folder else [label],
    }

def cc_fuzz_test(
        name,
        corpus = None,
        dicts = None,
        engine = None,
        size = None,
        tags = None,
        timeout = None,
        sanitizers = ["memory"],
        baseline = None,
        options = None,
        shard_count = None,
        cost_tolerance = None,
        **binary_kwargs):
    """A libFuzzer target, with its tests and launchers.

    * `NAME` replays the corpus, and fails on a finding that the baseline lacks.
    * `NAME_gate` fuzzes first.
    * `NAME_update` writes the baseline into the source tree.
    * `NAME_run` fuzzes until it is stopped.
    * `NAME_cost` fails if allocations or heap accesses have grown; `NAME_cost_update` accepts that.
    * `NAME_bin` is the program, and `NAME_oss_fuzz` its archive for OSS-Fuzz.

    Args:
      name: The test.
      corpus: Seed inputs. Without any, the seed is the empty input.
      dicts: libFuzzer dictionaries.
      engine: For rules_fuzzing's sake. The engine is always libFuzzer.
      size: The size of the tests.
      tags: The tags of the tests. `cpu:N` gives them N workers.
      timeout: The timeout of the tests. `NAME_gate` fuzzes for a fifth of it.
      sanitizers: Any of `memory`, `address` and `undefined`. Each is a build of its own.
      baseline: A folder in this package, or the label of a filegroup that is named after a folder and
        holds its files. Each sanitizer has a folder inside. Without a baseline, every finding is new.
      options: An OSS-Fuzz options file, for such limits as `max_len` and `timeout`.
      shard_count: The number of shards of `NAME` and `NAME_gate`.
      cost_tolerance: The growth, in per cent, that `NAME_cost` allows. The default is 10.
      **binary_kwargs: As for cc_binary.
    """
    if engine and str(engine).split(":")[-1] not in _ENGINES:
        fail("{}: Origo's engine is libFuzzer, not {}. Remove `engine`.".format(name, engine))
    tags = tags or []
    common = _pick(binary_kwargs, ["compatible_with", "target_compatible_with", "visibility"]) | {"testonly": True}
    manual = common | {"tags": ["manual"]}
    cc_binary(name = name + "_raw_", **(binary_kwargs | manual | {
        "linkopts": (binary_kwargs.get("linkopts") or []) + ["-fsanitize=fuzzer"],
    }))
    packed(name = name + "_corpus", srcs = corpus, command = "folder", out = name + "_corpus", **manual)
    packed(name = name + "_seeds_", srcs = corpus, command = "zip", out = name + "_seed_corpus.zip", **manual)
    if dicts:
        packed(name = name + "_dict", srcs = dicts, command = "dictionary", out = name + ".dict", **manual)

    shared = {"base_name": name, "corpus": name + "_corpus"} | _baseline(baseline)
    test = common | shared | {"size": size, "timeout": timeout}
    for prefix, builds in {name: check_sanitizers(sanitizers), name + "_cost": ["cost"]}.items():
        fuzz_binary(
            name = prefix + "_bin",
            base_name = name,
            binary = name + "_raw_",
            dictionary = name + "_dict" if dicts else None,
            options = options,
            sanitizers = builds,
            **manual
        )
        origo_launcher(name = prefix + "_update", binary = prefix + "_bin", mode = "update", **(manual | shared))

    program = {"binary": name + "_bin"}
    sharded = test | program | {"shard_count": shard_count}
    origo_gate_test(name = name, mode = "replay", tags = tags + ["fuzz-test"], **sharded)

    # `external` keeps Bazel from reusing the result of a campaign.
    origo_gate_test(name = name + "_gate", mode = "gate", tags = depset(tags + ["external", "manual"]).to_list(), **sharded)

    # It joins `//...` once its baseline exists.
    has_costs = [file for file in shared.get("baseline_files", []) if str(file).startswith("{}/cost/".format(baseline))]
    origo_gate_test(
        name = name + "_cost",
        args = [] if cost_tolerance == None else ["--tolerance={}".format(cost_tolerance)],
        binary = name + "_cost_bin",
        mode = "replay",
        tags = depset(tags + ([] if has_costs else ["manual"])).to_list(),
        **test
    )
    origo_launcher(name = name + "_run", mode = "run", **(manual | shared | program))
    oss_fuzz_package(name = name + "_oss_fuzz", base_name = name, seeds = name + "_seeds_", **(manual | program))

def origo_test(name, test = None, **kwargs):
    """A cc_test that is built, with all of its libraries, under Origo's MemorySanitizer.

    Args:
      name: The test.
      test: An existing cc_test. Without it, `kwargs` defines one.
      **kwargs: As for cc_test. With `test`, only `data` and the attributes that all tests have.
    """
    if not test:
        test = name + "_raw_"
        cc_test(name = test, **(kwargs | {"tags": ["manual"]}))
        kwargs = _pick(kwargs, [
            "args",
            "data",
            "exec_properties",
            "flaky",
            "local",
            "shard_count",
            "size",
            "tags",
            "target_compatible_with",
            "timeout",
            "visibility",
        ])
    origo_msan_test(name = name, test = test, **kwargs)
