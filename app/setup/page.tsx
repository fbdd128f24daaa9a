import { FirstStart } from '@/components/workbook/accounts/first-start';

export default function Page() {
  return <FirstStart />;
}
