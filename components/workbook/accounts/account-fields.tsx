import { Field, Input } from '@/components/ui/input';
import type { Fields } from '../form';

export function NewPasswordField({ label = 'Password' }: { label?: string }) {
  return (
    <Field label={label} hint="At least 8 characters.">
      <Input name="password" type="password" autoComplete="new-password" required />
    </Field>
  );
}

export function AccountFields() {
  return (
    <>
      <Field label="Name">
        <Input name="name" autoComplete="name" autoFocus />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField />
    </>
  );
}

export function accountIn(field: Fields) {
  return { name: field('name').trim() || undefined, email: field('email'), password: field('password') };
}
