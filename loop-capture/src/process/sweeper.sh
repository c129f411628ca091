# shellcheck shell=sh
# Removes a folder when its owner has gone. The owner holds this script's input open: however it
# dies, the system closes it. A browser that is still ending may make the folder again.
read -r _
for pause in 0.2 0.3 0.5 1 1 2; do
    rm -rf -- "$1"
    sleep "$pause"
done
rm -rf -- "$1"
