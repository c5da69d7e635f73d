# make CC=origo-cc, then `make gate` to check and `make accept` to accept.

CFLAGS ?= -O1

runs_fuzzer: runs_fuzzer.o runs.o
	$(CC) $(LDFLAGS) -fsanitize=fuzzer $^ -o $@

%.o: %.c runs.h
	$(CC) $(CFLAGS) -fsanitize=fuzzer-no-link -c $< -o $@

gate: runs_fuzzer | baseline
	origo gate runs_fuzzer corpus --baseline baseline

accept: runs_fuzzer
	origo gate runs_fuzzer corpus --baseline baseline --update

baseline:
	mkdir $@

.PHONY: gate accept
