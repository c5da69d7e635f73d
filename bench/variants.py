"""The ways in which a program is built."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variant:
    name: str
    flags: tuple[str, ...] = ()
    is_origo: bool = False
    # The origin level of the instrumented libc++ that stock clang needs under MSan.
    libcxx_origins: int | None = None


STOCK = Variant("stock", ("-fsanitize=memory", "-fsanitize-memory-track-origins=2"), libcxx_origins=2)
ORIGINS_OFF = Variant("origins-off", ("-fsanitize=memory",), libcxx_origins=0)
NO_SANITIZER = Variant("no-sanitizer")
ORIGO = Variant("origo", is_origo=True)
STOCK_ASAN = Variant("stock-asan", ("-fsanitize=address",))
ORIGO_ASAN = Variant("origo-asan", ("-fsanitize=address",), is_origo=True)

MSAN_VARIANTS = (STOCK, ORIGINS_OFF, NO_SANITIZER, ORIGO)
ASAN_VARIANTS = (STOCK_ASAN, ORIGO_ASAN)
VARIANTS = {variant.name: variant for variant in MSAN_VARIANTS + ASAN_VARIANTS}
