import type { LucideIcon } from 'lucide-react';

export interface Choice {
  value: string;
  label: string;
  detail: string;
  icon: LucideIcon;
}

interface ChoicesProps {
  legend: string;
  choices: Choice[];
  value: string;
  onChange(value: string): void;
}

/** Radio buttons as cards. */
export function Choices({ legend, choices, value, onChange }: ChoicesProps) {
  return (
    <fieldset className="grid min-w-0 gap-2 sm:grid-cols-2">
      <legend className="mb-1.5 font-medium text-[13px]">{legend}</legend>
      {choices.map(({ icon: Icon, ...choice }) => (
        <label
          key={choice.value}
          className="relative flex gap-2.5 rounded-lg border border-line-strong p-2.5 outline-accent hover:bg-hover has-checked:border-accent has-checked:bg-accent-soft has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={legend}
            checked={value === choice.value}
            onChange={() => onChange(choice.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />
          <span>
            <span className="block font-medium">{choice.label}</span>
            <span className="block text-muted text-xs">{choice.detail}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
