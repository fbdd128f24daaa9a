import { FastForward } from 'lucide-react';
import type * as Y from 'yjs';
import { useMayRun } from '@/components/compose/run-bar';
import { useBlockRun } from '@/components/compose/runs-provider';
import { useLive } from '@/components/live/live-provider';
import { blockText, treeOf } from '@/lib/live/layout';
import { composeId, elementsOf } from '@/lib/live/tree';
import { Offer } from './offer';
import { useKeepsVariables } from './use-keeps-variables';

function isNamedAbove(doc: Y.Doc, blockId: string, name: string): boolean {
  const ids = elementsOf(treeOf(doc)).flatMap((element) => composeId(element) ?? []);
  return ids.slice(0, Math.max(0, ids.indexOf(blockId))).some((id) => {
    const text = blockText(doc, id);
    if (text?.fence !== 'vance-compose-python') return false;
    return text.script
      .toString()
      .split(/[^\p{L}\p{N}_]+/u)
      .includes(name);
  });
}

/** The way out of a NameError for a name that an earlier block has. */
export default function VariablesOffer({ blockId, name }: { blockId: string; name: string }) {
  const { doc, readOnly } = useLive();
  const [keeps, setKeeps] = useKeepsVariables();
  const { actions } = useBlockRun(blockId);
  if (!useMayRun() || (readOnly && !keeps) || !isNamedAbove(doc, blockId, name)) return null;

  function accept(): void {
    if (!keeps) setKeeps(true);
    actions.start(blockId, true);
  }

  return (
    <Offer
      icon={FastForward}
      label={keeps ? 'Run all until here' : 'Keep variables and run all until here'}
      onAccept={accept}
    >
      <code className="font-mono">{name}</code> is in an earlier block,{' '}
      {keeps
        ? 'which may not have run since Python started.'
        : 'but on this page each block starts without variables.'}
    </Offer>
  );
}
