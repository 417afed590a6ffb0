ask() {
  proxy=$1
  shift
  if [ -n "$proxy" ]; then yt --proxy "$proxy" "$@"; else yt "$@"; fi < /dev/null
}
attributes() {
  ask "$1" get "$2" --format json --attribute path --attribute type --attribute target_path \
    --attribute schema --attribute sorted --attribute sorted_by --attribute optimize_for \
    --attribute row_count --attribute chunk_row_count --attribute chunk_count \
    --attribute data_weight --attribute uncompressed_data_size --attribute compressed_data_size \
    --attribute dynamic --attribute erasure_codec
}
heading() {
  printf '\n{"plansim_cluster": "%s", "plansim_path": "%s"}\n' \
    "$(printf '%s\n' "$1" | sed 's/["\\]/\\&/g')" "$(printf '%s\n' "$2" | sed 's/["\\]/\\&/g')"
}
table() {
  node=$(attributes "$1" "$2") || node=
  case $node in
    '') heading "$1" "$2" ;;
    *'"map_node"'*) ;;
    *'"schema"'*)
      heading "$1" "$2"
      printf '%s\n' "$node"
      ask "$1" get-table-columnar-statistics --path "$2" || true
      ;;
  esac
}
children() {
  ask "$1" list "$2" | grep . || ask "$1" get "$2" | sed -n 's/^    "\([^"]*\)" = .*/\1/p'
}
range() {
  names=$(children "$1" "$2" |
    least=$3 most=$4 LC_ALL=C awk 'BEGIN { a = ENVIRON["least"] ""; z = ENVIRON["most"] "" }
      $0 "" >= a && (z == "" || $0 "" <= z)' | LC_ALL=C sort | sed 's/[\\@&*[{/]/\\&/g')
  [ -n "$names" ] || heading "$1" "$2"
  printf '%s\n' "$names" | while IFS= read -r name; do
    [ -z "$name" ] || table "$1" "$2/$name$5"
  done
}
listing() {
  heading "$1" "$2"
  attributes "$1" "$2" || true
}
