import { SignIn } from '@/components/workbook/accounts/sign-in';

export default function Page() {
  return <SignIn />;
}
