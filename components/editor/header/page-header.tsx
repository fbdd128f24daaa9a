import clsx from 'clsx';
import { FileCode2, Smile, Text } from 'lucide-react';
import { type KeyboardEvent, lazy, type Ref, Suspense, useState } from 'react';
import * as Y from 'yjs';
import { VariablesNotice, VariablesSwitch } from '@/components/analysis/variables-switch';
import { useLive } from '@/components/live/live-provider';
import { AddParams } from '@/components/params/slot';
import { Button } from '@/components/ui/button';
import { Popover } from '@/components/ui/popover';
import { labelOf } from '@/lib/documents/names';
import { treeOf } from '@/lib/live/layout';
import { SourceField } from '../blocks/source-field';
import { useField } from './use-field';

const IconPicker = lazy(() => import('./icon-picker'));

const onHover =
  'opacity-0 transition-opacity focus-visible:opacity-100 group-hover/header:opacity-100 aria-expanded:opacity-100 pointer-coarse:opacity-100';

interface Props {
  titleRef: Ref<HTMLTextAreaElement>;
  onEnterBody(onNewLine: boolean): void;
  onShowSource(): void;
}

function startsWithTitle(doc: Y.Doc): boolean {
  const first = treeOf(doc).firstChild;
  return (
    first instanceof Y.XmlElement && first.nodeName === 'heading' && Number(first.getAttribute('level')) === 1
  );
}

export function PageHeader({ titleRef, onEnterBody, onShowSource }: Props) {
  const { doc, document, readOnly } = useLive();
  const [title, setTitle] = useField('title');
  const [description, setDescription] = useField('description');
  const [icon, setIcon] = useField('icon');
  const [picking, setPicking] = useState(false);
  const [describing, setDescribing] = useState(false);
  // Markdown from elsewhere has its title as its first heading, and should not show its file name above that.
  const [titled, setTitled] = useState(() => title !== '' || !startsWithTitle(doc));
  const [asksTitle] = useState(!titled);

  function leaveOnKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, value } = event.currentTarget;
    const leaves = event.key === 'Enter' || (event.key === 'ArrowDown' && selectionStart === value.length);
    if (!leaves || readOnly || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onEnterBody(event.key === 'Enter');
  }

  const iconButton = icon ? (
    <button
      type="button"
      aria-label="Change the icon"
      disabled={readOnly}
      className="mr-1 ml-1 max-w-32 truncate rounded-lg p-1 text-5xl leading-tight enabled:hover:bg-hover"
    >
      {icon}
    </button>
  ) : (
    <Button size="sm" variant="ghost" icon={Smile} className={onHover}>
      Add icon
    </Button>
  );

  return (
    <header className="group/header page-column pt-4 pb-3 sm:pt-10">
      <div className="-mx-2 mb-1 flex flex-wrap items-end">
        {(icon || !readOnly) && (
          <Popover trigger={iconButton} label="Page icon" open={picking} onOpenChange={setPicking}>
            <Suspense>
              <IconPicker
                onPick={(picked) => {
                  setIcon(picked);
                  setPicking(false);
                }}
              />
            </Suspense>
          </Popover>
        )}
        {!readOnly && !(titled || title) && (
          <Button size="sm" variant="ghost" icon={Text} className={onHover} onClick={() => setTitled(true)}>
            Add title
          </Button>
        )}
        {!readOnly && (titled || title) && !description && !describing && (
          <Button
            size="sm"
            variant="ghost"
            icon={Text}
            className={onHover}
            onClick={() => setDescribing(true)}
          >
            Add description
          </Button>
        )}
        <AddParams className={onHover} />
        <Button
          size="sm"
          variant="ghost"
          icon={FileCode2}
          className={clsx(onHover, 'ml-auto')}
          onClick={onShowSource}
        >
          Markdown
        </Button>
        <VariablesSwitch whenOff={onHover} />
      </div>
      {(titled || title) && (
        <h1 aria-label={title || labelOf({ ...document, title: null })}>
          <SourceField
            ref={titleRef}
            label="Page title"
            autoFocus={asksTitle && titled}
            readOnly={readOnly}
            placeholder={labelOf({ ...document, title: null })}
            className="font-bold text-3xl leading-tight tracking-tight sm:text-[2.5rem]"
            value={title}
            onChange={setTitle}
            onKeyDown={leaveOnKey}
          />
        </h1>
      )}
      {(description || describing) && (
        <SourceField
          label="Page description"
          autoFocus={describing}
          readOnly={readOnly}
          placeholder="What this page is about"
          className="mt-1.5 text-lg text-muted"
          value={description}
          onChange={setDescription}
          onKeyDown={leaveOnKey}
          onFocus={() => setDescribing(true)}
          onBlur={() => setDescribing(false)}
        />
      )}
      <VariablesNotice />
    </header>
  );
}
