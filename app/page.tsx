import { Home } from '@/components/workbook/home/home';

export default function Page() {
  return <Home />;
}
