'use client';

import { useEffect, useState } from 'react';
import { Tooltip } from '@/components/ui/tooltip';
import { useLive } from './live-provider';
import { othersIn, type Person } from './people';

const SHOWN = 4;
const badge =
  'flex size-6 select-none items-center justify-center rounded-full font-semibold text-[11px] ring-2 ring-canvas';

function useOthers(): Person[] {
  const { awareness } = useLive();
  const [others, setOthers] = useState<Person[]>([]);
  useEffect(() => {
    let shown = '';
    // Awareness changes with every move of a cursor, and the faces hardly ever do.
    const update = () => {
      const next = othersIn(awareness);
      const key = JSON.stringify(next);
      if (key !== shown) setOthers(next);
      shown = key;
    };
    update();
    awareness.on('change', update);
    return () => awareness.off('change', update);
  }, [awareness]);
  return others;
}

/** Who else has this document open. */
export function Presence() {
  const others = useOthers();
  if (others.length === 0) return null;
  const rest = others.slice(SHOWN).map((person) => person.name);
  return (
    <ul aria-label="People here" className="flex shrink-0 -space-x-1 px-1">
      {others.slice(0, SHOWN).map(({ id, name, color }) => (
        <Tooltip key={id} label={name}>
          <li aria-label={name} className={`${badge} text-white`} style={{ background: color }}>
            {[...name][0]?.toUpperCase()}
          </li>
        </Tooltip>
      ))}
      {rest.length > 0 && (
        <Tooltip label={rest.join(', ')}>
          <li aria-label={rest.join(', ')} className={`${badge} bg-line text-ink`}>
            +{rest.length}
          </li>
        </Tooltip>
      )}
    </ul>
  );
}
