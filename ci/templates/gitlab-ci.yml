# Origo's gate for merge requests, and its campaign for a pipeline schedule. Include this
# file in .gitlab-ci.yml, and set the variables ORIGO_URL and ORIGO_COMMIT to what your
# workspace uses.
.origo:
  image: debian:12
  variables:
    GIT_DEPTH: "0"
    # GitLab caches only what is inside the project.
    ORIGO_CACHE: $CI_PROJECT_DIR/.origo-cache
  before_script:
    - apt-get update -qq && apt-get install -y -qq git ca-certificates
    - printf '\n.origo-cache\n' >>.bazelignore
    - echo /.origo-cache/ >>.git/info/exclude
    - tools=$(mktemp -d)
    - git clone -q "$ORIGO_URL" "$tools/origo"
    - git -C "$tools/origo" checkout -q "$ORIGO_COMMIT"
    - '"$tools/origo/ci/templates/setup.sh" "$tools/bin"'
    - export PATH="$tools/bin:$PATH"
  cache:
    - key: origo-build-$ORIGO_COMMIT
      paths: [.origo-cache]
      when: always
    - key: origo-state
      paths: [.origo]
      policy: $ORIGO_STATE_POLICY
      when: always
      # Lets merge requests read what a protected branch has saved.
      unprotect: true
  artifacts:
    when: always
    paths: [origo-reports, .origo/*/findings]
    reports:
      junit: origo-reports/junit.xml

origo-gate:
  extends: .origo
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    FUZZ_TIME: 5m
    ORIGO_STATE_POLICY: pull
  script:
    - >-
      bazel run @origo//ci:continuous --
      gate --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --time "$FUZZ_TIME" --reports origo-reports

origo-nightly:
  extends: .origo
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: origo-nightly
  timeout: 2h
  variables:
    FUZZ_TIME: 1h
    ORIGO_STATE_POLICY: pull-push
  script:
    - bazel run @origo//ci:continuous -- fuzz --time "$FUZZ_TIME" --reports origo-reports
