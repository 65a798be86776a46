import type { Recording } from '#shared/servers.ts';
import type { Traversal } from '#shared/simulating.ts';
import { Draw } from '../../../support/draw.ts';

/**
 * Marks a share of a session as held out, so that what is shown neither depends on it nor gives it away.
 * A call that changed nothing can be left out anywhere, and half of the share is drawn from those. A change
 * shows in whatever follows it, so the rest is the session's end. Each tool's first success is always shown.
 */
export function holdOut(
  session: readonly Recording[],
  isReadOnly: (tool: string) => boolean,
  { holdOut: share, seed }: Pick<Traversal, 'holdOut' | 'seed'>,
): Recording[] {
  const firstSuccess = (tool: string): Recording | undefined =>
    session.find((each) => each.tool === tool && !each.result.failed);
  const mustShow = (each: Recording): boolean => each.opening || each === firstSuccess(each.tool);
  const isIdle = (each: Recording): boolean => each.result.failed || isReadOnly(each.tool);

  const wanted = Math.round(session.length * share);
  const earliest = session.findLastIndex(mustShow) + 1;
  const idleBefore = (end: number): Recording[] =>
    session.slice(0, end).filter((each) => isIdle(each) && !mustShow(each));
  let cut = Math.max(earliest, session.length - Math.floor(wanted / 2));
  while (cut > earliest && session.length - cut + idleBefore(cut).length < wanted) cut--;

  const draw = new Draw(`held out ${seed}`);
  const drawn = new Set(draw.sample(idleBefore(cut), wanted - (session.length - cut)));
  return session.map((each, at) => (at >= cut || drawn.has(each) ? { ...each, heldOut: true } : each));
}
