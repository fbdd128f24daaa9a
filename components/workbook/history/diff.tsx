'use client';

import clsx from 'clsx';
import { useMemo } from 'react';
import { changedLines } from './changes';

const MOST_LINES = 3000;

const looks = {
  same: { sign: '', line: 'text-muted', word: '', Tag: 'span' },
  gap: { sign: '⋯', line: 'my-1 bg-hover text-muted', word: '', Tag: 'span' },
  added: { sign: '+', line: 'bg-success-soft', word: 'bg-success/25', Tag: 'ins' },
  removed: { sign: '−', line: 'bg-danger-soft', word: 'bg-danger/25', Tag: 'del' },
} as const;

export function Note({ children }: { children: string }) {
  return <p className="p-6 text-center text-muted">{children}</p>;
}

export function Diff({ before, after }: { before: string; after: string }) {
  const lines = useMemo(() => changedLines(before, after), [before, after]);
  if (!lines) return <Note>These versions differ too much to compare. Look at the whole text instead.</Note>;
  if (lines.length === 0) return <Note>There is no difference.</Note>;
  return (
    <div className="py-2 font-mono text-[13px] leading-6">
      {lines.slice(0, MOST_LINES).map(({ kind, parts }, at) => {
        const { sign, line, word, Tag } = looks[kind];
        return (
          <div key={at} className={clsx('flex min-h-6 pr-3', line)}>
            <span aria-hidden className="w-7 shrink-0 select-none text-center">
              {sign}
            </span>
            <Tag className="wrap-anywhere whitespace-pre-wrap no-underline">
              {parts.map(({ text, changed }, part) => (
                <span key={part} className={clsx(changed && word)}>
                  {text}
                </span>
              ))}
            </Tag>
          </div>
        );
      })}
      {lines.length > MOST_LINES && <Note>{`${lines.length - MOST_LINES} more lines are not shown.`}</Note>}
    </div>
  );
}
