"""The programs that are measured: harnesses on libraries from Debian's source packages."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bench import seeds


@dataclass(frozen=True)
class Program:
    name: str
    main: str  # Relative to bench/. Its suffix gives the language of all sources.
    is_fuzzer: bool = True
    driver: str | None = None  # A main for a harness that is no fuzzer, relative to bench/.
    package: str | None = None  # A Debian source package. The paths below are relative to it.
    sources: tuple[str, ...] = ()  # Glob patterns.
    includes: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)  # What the package's own build would generate.
    make_seeds: seeds.Seeds = field(default=seeds.files(), repr=False)

    @property
    def is_cxx(self) -> bool:
        return self.main.endswith(".cc")


_CMARK_HEADERS = {
    "config.h": "#include <stdbool.h>\n#define CMARK_INLINE inline\n#define CMARK_ATTRIBUTE(a) __attribute__(a)\n",
    "cmark_export.h": "#define CMARK_EXPORT\n",
    "cmark_version.h": '#define CMARK_VERSION 0\n#define CMARK_VERSION_STRING "0"\n',
}

TUNED = (
    Program("cjson", "harnesses/cjson.c", package="cjson", sources=("cJSON.c",), includes=(".",),
            make_seeds=seeds.files("tests/inputs/test?", "tests/inputs/test??")),
    Program("libyaml", "harnesses/libyaml.c", package="libyaml", sources=("src/*.c",), includes=("include",),
            defines=('YAML_VERSION_STRING="0"', "YAML_VERSION_MAJOR=0", "YAML_VERSION_MINOR=0", "YAML_VERSION_PATCH=0"),
            make_seeds=seeds.files("examples/*.yaml")),
    Program("cmark", "harnesses/cmark.c", package="cmark", sources=("src/[!m]*.c", "src/man.c"), includes=("src",),
            headers=_CMARK_HEADERS, make_seeds=seeds.files("bench/samples/*.md")),
    Program("stb_image", "harnesses/stb_image.c", package="libstb", includes=(".",),
            make_seeds=seeds.files("tests/pngsuite/primary/*.png", "tests/pngsuite/16bit/*.png")),
    Program("yaml-cpp", "harnesses/yaml_cpp.cc", package="yaml-cpp", sources=("src/*.cpp",), includes=("include",),
            make_seeds=seeds.yaml_cpp_examples),
    Program("nlohmann-json", "harnesses/nlohmann_json.cc", package="nlohmann-json3", includes=("include",),
            make_seeds=seeds.json_documents),
)

# Run these only to check a result, never to tune: they show the speed on code that Origo has not seen.
HELD_OUT = (
    Program("expat", "harnesses/expat.c", package="expat", includes=("expat/lib",),
            sources=("expat/lib/xmlparse.c", "expat/lib/xmlrole.c", "expat/lib/xmltok.c"),
            defines=("BYTEORDER=1234", "XML_CONTEXT_BYTES=1024", "XML_DEV_URANDOM", "XML_DTD", "XML_GE=1", "XML_NS"),
            headers={"expat_config.h": ""}, make_seeds=seeds.xml_documents),
    Program("tinyxml2", "harnesses/tinyxml2.cc", package="tinyxml2", sources=("tinyxml2.cpp",), includes=(".",),
            make_seeds=seeds.xml_documents),
)

LIBRARIES = {library.name: library for library in TUNED + HELD_OUT}
