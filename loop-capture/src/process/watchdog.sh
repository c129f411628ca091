# shellcheck shell=sh
# Ends a process group when its owner dies. The owner writes the group's id, then holds this
# script's input open: however it dies, the system closes it.
read -r group || exit 0
read -r _
kill -s TERM -- "-$group" || exit 0
for _ in 1 2 3 4 5 6 7 8 9 10; do
    sleep 0.2
    kill -s 0 -- "-$group" || exit 0
done
kill -s KILL -- "-$group"
