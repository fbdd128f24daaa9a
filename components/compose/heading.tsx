import type { Checked } from './check-settings';

export function Heading({ checked: { title, description } }: { checked: Checked }) {
  if (!title && !description) return null;
  return (
    <div className="wrap-anywhere px-3.5 pt-2.5">
      {title && <div className="font-semibold text-[15px]">{title}</div>}
      {description && <div className="whitespace-pre-line text-muted text-sm">{description}</div>}
    </div>
  );
}
