import { Fragment, type ReactNode } from "react";

/** For parts that never move, such as a document's, each keyed by its place. */
export const inOrder = <Item,>(items: Item[], show: (item: Item, place: number) => ReactNode): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: see above
  items.map((item, place) => <Fragment key={place}>{show(item, place)}</Fragment>);
