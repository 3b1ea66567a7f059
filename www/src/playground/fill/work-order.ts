import type { Column, FilledColumn } from "../../fill/column";

/**
 * The order of work, once `column` is filled. It keeps its place if it has one, and goes before the
 * columns that read it. But first come its inputs, the `earlier` ones, and all that those read.
 */
export function orderWith(
  order: FilledColumn[],
  column: FilledColumn,
  earlier: Column[],
): FilledColumn[] {
  const others = order.filter((other) => other !== column);
  const needed = new Set([...column.filling.inputs, ...earlier]);
  for (const other of others.toReversed()) {
    if (needed.has(other)) for (const input of other.filling.inputs) needed.add(input);
  }
  const place = order.findIndex(
    (other) => other === column || (other.filling.inputs.includes(column) && !needed.has(other)),
  );
  const isBefore = (other: FilledColumn) =>
    place < 0 || order.indexOf(other) < place || needed.has(other);
  return [...others.filter(isBefore), column, ...others.filter((other) => !isBefore(other))];
}
