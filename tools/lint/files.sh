# shellcheck shell=bash
# Sorts the script's arguments, or else all tracked files, by language. Sourced.

cpp=() units=() starlark=() shell=() python=() typed_python=()

if (($#)); then
  for file in "$@"; do
    [[ -e $file ]] || {
      echo "$file does not exist" >&2
      exit 2
    }
  done
  mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard -- "$@")
else
  mapfile -d '' files < <(git ls-files -z)
fi
# Fails outside a Git checkout, where there would be nothing to check.
wait $!

for file in "${files[@]}"; do
  [[ -f $file ]] || continue
  case /$file in
    *.h) cpp+=("$file") ;;
    *.c | *.cc) cpp+=("$file") units+=("$file") ;;
    */BUILD | *.BUILD | */WORKSPACE | *.bazel | *.bzl) starlark+=("$file") ;;
    *.sh | /dev | /.ci/run) shell+=("$file") ;;
    *_test.py) python+=("$file") ;;
    *.py) python+=("$file") typed_python+=("$file") ;;
  esac
done
