import clsx from 'clsx';

/** The first letter of a name, which stands for a person or a workbook. */
export function Initial({ of, round, large }: { of: string; round?: boolean; large?: boolean }) {
  return (
    <span
      aria-hidden
      data-letter={[...of][0]?.toUpperCase()}
      className={clsx(
        'flex shrink-0 items-center justify-center font-semibold before:content-[attr(data-letter)]',
        large ? 'size-8 text-sm' : 'size-5 text-[11px]',
        round ? 'rounded-full bg-line text-ink' : 'rounded-md bg-accent-soft text-accent',
      )}
    />
  );
}
