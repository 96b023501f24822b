import { Button } from "@radix-ui/themes";
import { Sprout } from "lucide-react";
import { useNavigate } from "react-router";

import { translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { complain } from "../studio/api";
import { begin, call } from "./api";

type Due = { reflectionId: string | null; schedule: { id: string; courseId: string; title: string } };

/** Of one course, or of all. It looks again when `moment` changes. */
export function DueReflections({ courseId, moment }: { courseId?: string; moment?: string }) {
  const [due, navigate] = [useFetched(() => call<Due[]>("DueReflections", { courseId }), [courseId, moment]), useNavigate()];
  return due.value?.map(({ reflectionId, schedule }) => (
    <section key={schedule.id} aria-label={translate("reflect.due")} className="flex flex-wrap items-center gap-3 rounded-xl border border-(--accent-6) bg-(--accent-2) p-4">
      <Sprout size={20} className="shrink-0 text-(--accent-11)" />
      <p className="min-w-0 flex-1 basis-40 text-sm wrap-anywhere"><span className="block text-base font-semibold">{translate("reflect.due")}</span>{schedule.title}</p>
      <Button onClick={() => begin(schedule.courseId, schedule.id).then(navigate, complain)}>{reflectionId ? translate("reflect.resume") : translate("reflect.begin")}</Button>
    </section>
  ));
}
