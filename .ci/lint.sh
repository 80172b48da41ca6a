# `./dev lint` and `./dev format`. Sourced by ./dev, whose variables and functions it uses.

LINTERS=(layers clang-format clang-tidy stylua luacheck lua-language-server)
CONDA_PACKAGES=(stylua=2.5.2 lua-language-server=3.17.1)
conda_folder=$root/.cache/lint-$(cksum <<<"${CONDA_PACKAGES[*]}" | cut -d ' ' -f 1)
paths=()

# Debian packages neither stylua nor lua-language-server.
install_conda_packages() {
  [[ -x $conda_folder/bin/stylua ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "dev: micromamba is missing; it is needed to get ${CONDA_PACKAGES[*]} from conda-forge" >&2
    return 1
  fi
  echo "dev: installing ${CONDA_PACKAGES[*]} into $conda_folder"
  micromamba create -y -q -p "$conda_folder" --override-channels -c conda-forge \
    "${CONDA_PACKAGES[@]}"
}

# Runs a command on the chosen files whose names match a pattern, if there are any.
on_files() {
  local pattern=$1 file
  shift
  git ls-files -z --cached --others --exclude-standard -- "${paths[@]}" ':!editor' |
    while IFS= read -r -d '' file; do
      if [[ $file =~ $pattern && -f $file ]]; then printf '%s\0' "$file"; fi
    done | xargs -0 -r "$@"
}

run_layers() { luajit .ci/layers.lua; }

run_clang-format() { on_files '\.[ch]$' clang-format --dry-run --Werror; }

# One file at a time: given several, clang-tidy 14 takes every va_list after the first for unset.
run_clang-tidy() {
  install_packages "${BUILD_PACKAGES[@]}" libcmocka-dev &&
    configure -DBUILD_TESTING=ON >/dev/null &&
    cmake --build "$build" --target luajit_build >/dev/null &&
    on_files '\.c$' -n 1 -P "$(nproc)" clang-tidy -p "$build" --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated/d'
}

run_stylua() { install_conda_packages && on_files '\.lua$' "$conda_folder/bin/stylua" --check; }

run_luacheck() { on_files '\.lua$' luacheck --quiet --no-color; }

# It checks whole programs, so a path picks the program that it is in.
run_lua-language-server() {
  install_conda_packages || return
  local program settings status=0
  for program in scripts tools/*/ content/*/; do
    [[ -n $(on_files "^$program.*\.lua$" echo) ]] || continue
    settings=$root/.luarc.json
    if [[ $program == content/* ]]; then settings=$root/content/.luarc.json; fi
    echo "$program"
    "$conda_folder/bin/lua-language-server" --check "$root/$program" --configpath "$settings" \
      --checklevel Warning --logpath "$root/.cache/luals" --metapath "$root/.cache/luals/meta" |
      sed -E 's/.*\r//; s/\x1b\[[0-9;]*m//g; /^ *$/d' || status=1
  done
  return $status
}

choose_path() {
  if [[ ! -e $1 ]]; then
    echo "dev: $1 is neither a path nor one of: ${LINTERS[*]}" >&2
    exit 2
  fi
  paths+=("$(realpath "$1")")
}

lint() {
  local word chosen=() failed=()
  for word; do
    if [[ " ${LINTERS[*]} " == *" $word "* ]]; then chosen+=("$word"); else choose_path "$word"; fi
  done
  ((${#chosen[@]})) || chosen=("${LINTERS[@]}")
  install_packages "${LINT_PACKAGES[@]}"
  cd "$root"
  for word in "${chosen[@]}"; do
    echo "== $word"
    "run_$word" || failed+=("$word")
  done
  if ((${#failed[@]})); then
    echo "dev: findings from ${failed[*]}" >&2
    exit 1
  fi
}

format() {
  local word
  for word; do choose_path "$word"; done
  install_packages clang-format git
  install_conda_packages
  cd "$root"
  on_files '\.[ch]$' clang-format -i
  on_files '\.lua$' "$conda_folder/bin/stylua"
}
