#!/usr/bin/env bash
# A compiler launcher that spares a test ten minutes of compiling. Where the list
# in $REUSED_OBJECTS has the same object of the same target, it copies that.
set -euo pipefail

object=''
previous=''
for argument in "$@"; do
  if [[ $previous == -o ]]; then object=$argument; fi
  previous=$argument
done

if built=$(grep -m 1 -F "/CMakeFiles/${object#*CMakeFiles/}" "${REUSED_OBJECTS:?}"); then
  exec cp "$built" "$object"
fi
exec "$@"
