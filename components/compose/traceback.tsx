import type { Traceback } from '@/lib/runs/types';
import { Log } from './log';

type Frame = Traceback['frames'][number];

const places: Record<string, string> = { '<block>': 'This block', '<earlier block>': 'An earlier block' };

function FrameView({ file, line, function: name, code, library }: Frame) {
  const shownFile = places[file] ?? (library ? file.replace(/^.*-packages\//, '') : file);
  return (
    <div className="wrap-anywhere py-1">
      <div className="text-muted text-xs">
        {shownFile}, line {line}
        {name !== '<module>' && `, in ${name}`}
      </div>
      <div className={library ? 'font-mono text-muted text-xs' : 'font-mono text-[13px]'}>{code}</div>
    </div>
  );
}

/** Each of the person's own frames by itself, and neighbouring library frames together. */
function grouped(frames: Frame[]): Frame[][] {
  const groups: Frame[][] = [];
  for (const frame of frames) {
    const last = groups.at(-1);
    if (frame.library && last?.[0]?.library) last.push(frame);
    else groups.push([frame]);
  }
  return groups;
}

/** The calls that led to an error, outermost first. `causes` is what was printed of the errors before it. */
export default function TracebackView({ frames, causes }: { frames: Frame[]; causes: string }) {
  return (
    <section aria-label="Traceback" className="mt-1 border-l-2 pl-3">
      <p className="text-faint text-xs">With the most recent call last</p>
      {[...grouped(frames).entries()].map(([place, group]) => {
        const views = [...group.entries()].map(([index, frame]) => <FrameView key={index} {...frame} />);
        if (!group[0]?.library) return <div key={place}>{views}</div>;
        return (
          <details key={place}>
            <summary className="py-1 text-muted text-xs">
              {group.length} library {group.length === 1 ? 'frame' : 'frames'}
            </summary>
            <div className="pl-3.5">{views}</div>
          </details>
        );
      })}
      {causes && (
        <details>
          <summary className="py-1 text-muted text-xs">What led to this error</summary>
          <Log text={causes} label="Earlier errors" />
        </details>
      )}
    </section>
  );
}
