import type { Row } from '../page-data.ts';

/** All that a reader has chosen. It lives in the address, and the page is drawn from it alone. */
export const PLAIN_VIEW = {
  q: '',
  /** Risk classes, with commas between. */
  risk: '',
  certainty: '',
  kind: '',
  profile: '',
  tag: '',
  order: '',
  /** The row whose evidence is open, as `keyOf` names it. */
  open: '',
  evidence: '',
};

export type View = typeof PLAIN_VIEW;
export type Change = (change: Partial<View>) => void;

export function keyOf({ kind, id }: Row): string {
  return `${kind}:${id}`;
}

export function linkTo(view: Partial<View>): string {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value !== ''));
  return `#${query.toString().replace(/%(?:2C|2F|3A)/g, decodeURIComponent)}`;
}

export function viewInAddress(): View {
  const query = new URLSearchParams(location.hash.slice(1));
  const view = { ...PLAIN_VIEW };
  for (const key of Object.keys(view) as (keyof View)[]) view[key] = query.get(key) ?? '';
  return view;
}

/**
 * Draws each view that a link, Back or the returned function leads to.
 * @param draw `hasArrived` is true where the reader did not work a control, and must be shown the place.
 */
export function followAddress(draw: (view: View, hasArrived: boolean) => void): Change {
  let wasTyping = false;
  addEventListener('popstate', () => {
    wasTyping = false;
    draw(viewInAddress(), true);
  });
  return (change) => {
    const view = { ...viewInAddress(), ...change };
    // A search is one step of the history, not one for each letter.
    const isTyping = Object.keys(change).join() === 'q';
    history[isTyping && wasTyping ? 'replaceState' : 'pushState'](null, '', linkTo(view));
    wasTyping = isTyping;
    draw(view, false);
  };
}
