import clsx from 'clsx';
import { type ComponentProps, useImperativeHandle, useLayoutEffect, useRef } from 'react';

interface SourceFieldProps extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  label: string;
  value: string;
  onChange(value: string): void;
}

/**
 * A borderless field that grows with its text. The value comes back from the shared document a moment after each
 * key, so React must not control it: that would throw the caret to the end.
 */
export function SourceField({ ref, label, value, onChange, className, ...rest }: SourceFieldProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => field.current as HTMLTextAreaElement, []);
  useLayoutEffect(() => {
    const element = field.current;
    if (!element || element.value === value) return;
    const caret = element.value === '' ? value.length : element.selectionStart;
    element.value = value;
    if (document.activeElement === element) element.setSelectionRange(caret, caret);
  }, [value]);
  return (
    <textarea
      ref={field}
      rows={1}
      aria-label={label}
      className={clsx('field-sizing-content block w-full resize-none bg-transparent outline-none', className)}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
