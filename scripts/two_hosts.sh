#!/usr/bin/env bash
# Runs a converted job on two hosts, which are network namespaces. Needs root and iproute2.
set -euo pipefail
work=$(mktemp -d) head=tomind-$$-0 other=tomind-$$-1
trap 'ip netns delete "$head"; ip netns delete "$other"; rm -rf "$work"' EXIT

mkdir "$work/src"
cp "$(dirname "$0")/../fixtures/distributed/job.py" "$work/src"
echo 'torchrun --nnodes=2 --node_rank=$1 --master_addr=10.77.0.1 job.py' > "$work/src/run.sh"
tomind convert "$work/src" --out "$work/out" > /dev/null

ip netns add "$head"
ip netns add "$other"
ip link add wire netns "$head" type veth peer name wire netns "$other"
cd "$work/out"
jobs=()
for rank in 0 1; do
    host=tomind-$$-$rank
    ip -n "$host" address add "10.77.0.$((rank + 1))/24" dev wire
    ip -n "$host" link set wire up
    ip -n "$host" link set lo up
    ip netns exec "$host" sh run.sh "$rank" > "$rank.log" 2>&1 &
    jobs+=($!)
done
for job in "${jobs[@]}"; do wait "$job" || { cat ./?.log; exit 1; }; done
grep "sum 3.0" 0.log && grep "sum 3.0" 1.log
