import { NodeViewContent } from '@tiptap/react';
import clsx from 'clsx';
import {
  CircleAlert,
  CircleCheck,
  Heading,
  Info,
  type LucideIcon,
  StickyNote,
  TriangleAlert,
} from 'lucide-react';
import { useState } from 'react';
import { useLive } from '@/components/live/live-provider';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { type Severity, severities } from '@/lib/workpage/nodes/callout';
import { schemaNode } from './from-schema';
import { HeadField } from './head-field';
import { reactView, type ViewProps } from './react-view';

const looks: Record<Severity, { label: string; icon: LucideIcon; box: string; mark: string }> = {
  info: { label: 'Information', icon: Info, box: 'bg-accent-soft', mark: 'text-accent' },
  warn: { label: 'Warning', icon: TriangleAlert, box: 'bg-warn-soft', mark: 'text-warn' },
  error: { label: 'Error', icon: CircleAlert, box: 'bg-danger-soft', mark: 'text-danger' },
  success: { label: 'Success', icon: CircleCheck, box: 'bg-success-soft', mark: 'text-success' },
  note: { label: 'Note', icon: StickyNote, box: 'bg-hover', mark: 'text-muted' },
};

function CalloutView(props: ViewProps) {
  const { node, updateAttributes } = props;
  const { readOnly } = useLive();
  const [titling, setTitling] = useState(false);
  const look = looks[severities.find((known) => known === node.attrs.severity) ?? 'info'];
  return (
    <div
      role="note"
      aria-label={look.label}
      className={clsx('flex gap-2 rounded-lg py-3 pr-4 pl-3', look.box)}
    >
      <div contentEditable={false} className="select-none">
        <Menu
          onCloseAutoFocus={(event) => titling && event.preventDefault()}
          trigger={
            <button
              type="button"
              disabled={readOnly}
              aria-label={`Kind of callout: ${look.label}`}
              className={clsx(
                'flex size-[1.65rem] items-center justify-center rounded-md enabled:hover:bg-hover',
                look.mark,
              )}
            >
              <look.icon aria-hidden className="size-[18px]" />
            </button>
          }
        >
          {severities.map((severity) => (
            <MenuItem
              key={severity}
              icon={looks[severity].icon}
              checked={looks[severity] === look}
              onSelect={() => updateAttributes({ severity })}
            >
              {looks[severity].label}
            </MenuItem>
          ))}
          <MenuSeparator />
          <MenuItem icon={Heading} disabled={node.attrs.title !== ''} onSelect={() => setTitling(true)}>
            Add a title
          </MenuItem>
        </Menu>
      </div>
      <div className="min-w-0 flex-1">
        {(node.attrs.title || titling) && (
          <HeadField
            view={props}
            name="title"
            label="Callout title"
            className="font-semibold"
            autoFocus={titling}
            onFocus={() => setTitling(true)}
            onBlur={() => setTitling(false)}
          />
        )}
        <NodeViewContent className="page-nested" />
      </div>
    </div>
  );
}

export const Callout = schemaNode('callout').extend({ addNodeView: () => reactView(CalloutView) });
