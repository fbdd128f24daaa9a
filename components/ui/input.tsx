import clsx from 'clsx';
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react';

const control =
  'min-w-0 rounded-md border border-line-strong bg-canvas px-2.5 text-ink text-sm -outline-offset-1 ' +
  'disabled:opacity-60 aria-invalid:border-danger max-sm:text-base';

export function Input({ className, ...rest }: ComponentProps<'input'>) {
  return <input className={clsx(control, 'h-8 w-full', className)} {...rest} />;
}

export function FileInput(props: ComponentProps<'input'>) {
  return (
    <input
      type="file"
      className="text-muted file:mr-3 file:h-8 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:px-3 file:font-medium file:text-ink"
      {...props}
    />
  );
}

export function Textarea({ className, ...rest }: ComponentProps<'textarea'>) {
  return <textarea className={clsx(control, 'w-full py-1.5', className)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<'select'>) {
  return <select className={clsx(control, 'h-8', className)} {...rest} />;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
  /** One control, which is given its id and description. */
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx('flex flex-col gap-1.5', className)}>
      <label htmlFor={id} className="font-medium text-[13px]">
        {label}
      </label>
      {cloneElement(children, {
        id,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': error ? true : undefined,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={error ? 'alert' : undefined}
          className={clsx('text-xs', error ? 'text-danger' : 'text-muted')}
        >
          {note}
        </p>
      )}
    </div>
  );
}
