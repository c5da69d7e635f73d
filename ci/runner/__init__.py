"""What the targets of cc_fuzz_test and //ci:continuous run."""
