#!/bin/sh
# Builds web/dist/index.html.
set -eu
cd "$(dirname "$0")"

if ! command -v npm >/dev/null || [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
  echo "error: the page needs Node.js 20 or later, with npm; install it from https://nodejs.org" >&2
  exit 1
fi
npm ci --no-audit --no-fund
npm run --silent build
