#!/usr/bin/env bash
# The installed spirv-direct-fuzz, with other programs for optimizers.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
export OPT="$work/moved tree/bin/spirv-opt"
check() { "$work/moved tree/bin/spirv-direct-fuzz" check "$@"; }
optimizer() { printf '#!/usr/bin/env bash\n%s\n' "$(cat)" >"$1" && chmod +x "$1"; }

# A program that validates its input never fails, and no shell reads a path.
mkdir "\$(touch marker) {out} 'a'"
TMPDIR="$work/\$(touch marker) {out} 'a'" expect_exit 0 'programs with illegal pointers' \
  check --command="'$OPT' --target-env={env} --compact-ids {in} -o {out}" --count=40
grep -q 'changed by' log || fail "the command changed nothing"
optimizer 'a=b c' <<'END'
[[ $1 == '$(touch marker);*' && $2 == 'x "y"' ]] && cp "$3" "${4#--to=}"
END
# shellcheck disable=SC2016  # Nothing may expand this.
expect_exit 0 'runs of a pass' \
  check --command='"./a=b c" $(touch\ marker);* "x \"y\"" {in} --to={out}' --count=10
[[ ! -e marker ]] || fail "a shell ran a part of the command"

# Freezing gives a valid module that ignores the specialization.
expect_exit 1 'gave a wrong result' \
  check --command="'$OPT' --freeze-spec-const {in} -o {out}" --count=60 --shrink=1
compgen -G 'fuzz-out/seed-*.spv' || fail "nothing was shrunk"

expect_finding() {
  optimizer faulty
  expect_exit 1 "gave $1" check --command='./faulty {in} {out}' --count=10 --shrink=0 "${@:2}"
}
expect_finding 'a crash: Aborted' <<<'ulimit -c 0; kill -ABRT $$'
expect_finding 'an error: exit status 3: sorry' <<<'echo sorry; exit 3'
expect_finding 'no output' <<<'true'
expect_finding 'invalid output' <<'END'
head -c 100 "$1" >"$2"
END

# An instruction that the interpreter lacks is no finding, and no proof either.
echo '#version 450
  layout(binding = 0) buffer Values { uint values[]; };
  void main() { uint carry; values[0] = uaddCarry(gl_WorkGroupID.x, 1u, carry); }' >unknown.comp
glslangValidator --quiet -V unknown.comp -o unknown.spv
optimizer replace <<'END'
cp unknown.spv "$2"
END
expect_exit 2 'the interpreter could run no output' check --command='./replace {in} {out}' --count=10

# The hang is ended, with the process that it started. The empty shader passes.
expect_finding 'a hang' --timeout=1 <<'END'
(($(wc -c <"$1") < 200)) && exit
trap '' TERM
exec 9>lock && flock 9
sleep 100 &
wait
END
[[ $(grep -c '^FAIL' log) == 1 ]] || fail "the search went on after a hang"
flock --timeout 10 lock true || fail "the hung program is still there"
