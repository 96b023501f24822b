import { Button } from "@radix-ui/themes";
import { Download, KeyRound, UserPlus } from "lucide-react";
import { useState } from "react";

import { translate } from "../browser/i18n";
import { type Page, usePages } from "../items/api";
import { useOrganizationId } from "../safety/api";
import { Select, TextBox } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { MUTED, Notice, Tool } from "../studio/parts";
import { More } from "../study/parts";
import { call, mutate } from "./api";

type Slip = { password: string; user: { name: string; username: string } };
type Course = { id: string; title: string; organization: { id: string } };

export function NewAccounts({ onMade }: { onMade: () => void }) {
  const [[isOpen, setOpen], [slips, setSlips]] = [useState(false), useState<Slip[]>()];
  return (
    <>
      <Button variant="soft" onClick={() => setOpen(true)}><UserPlus size={14} /> {translate("usernames.add")}</Button>
      {isOpen && <Roll onClose={() => setOpen(false)} onMade={(made) => (setSlips(made), onMade())} />}
      {slips && <Slips slips={slips} onClose={() => setSlips(undefined)} />}
    </>
  );
}

export function ResetPassword({ userId, person }: { userId: string; person: string }) {
  const [organizationId, [isAsking, setAsking], [slip, setSlip]] = [useOrganizationId(), useState(false), useState<Slip>()];
  const title = translate("usernames.reset", { name: person });
  return (
    <>
      <Tool icon={KeyRound} label={title} onClick={() => setAsking(true)} />
      {isAsking && (
        <FormDialog title={title} width={440} action={translate("usernames.resetNow")} onClose={() => setAsking(false)} onSave={() => mutate<Slip>("ResetStudentPassword", { organizationId, userId }).then(setSlip)}>
          <p className="text-sm">{translate("usernames.resetHint")}</p>
        </FormDialog>
      )}
      {slip && <Slips slips={[slip]} onClose={() => setSlip(undefined)} />}
    </>
  );
}

/** The username comes last, so that a name may have a comma in it. Two columns pasted from a spreadsheet will do. */
function studentOn(line: string) {
  const [, name = line, username = line] = /^(.*)[,;\t]([^,;\t]*)$/.exec(line) ?? [];
  return { name: name.replaceAll("\t", " ").replace(/^"(.*)"$/, "$1"), username };
}

function Roll({ onClose, onMade }: { onClose: () => void; onMade: (slips: Slip[]) => void }) {
  const [organizationId, [typed, setTyped], [courseId, setCourse]] = [useOrganizationId(), useState(""), useState("")];
  const courses = usePages((after) => call<Page<Course>>("CoursesToJoin", { after }), []);
  const own = courses.value?.rows.filter(({ organization }) => organization.id === organizationId) ?? [];
  const students = typed.split("\n").map((line) => line.replace(/[\s,;]+$/, "").trim()).filter(Boolean).map(studentOn);
  return (
    <FormDialog title={translate("usernames.add")} width={520} action={translate("usernames.make")} isChanged={!!typed} onClose={onClose} onSave={() => mutate<Slip[]>("CreateStudentAccounts", { organizationId, students, courseId: courseId || null }).then(onMade)}>
      <TextBox label={translate("usernames.roll")} hint={translate("usernames.rollHint")} limit={30000} box="min-h-32" value={typed} onChange={setTyped} />
      <Select label={translate("usernames.course")} value={courseId} options={[["", translate("usernames.noCourse")], ...own.map(({ id, title }) => [id, title])]} onChange={setCourse} />
      <More pages={courses} />
    </FormDialog>
  );
}

function Slips({ slips, onClose }: { slips: Slip[]; onClose: () => void }) {
  const [username, password] = [translate("usernames.username"), translate("account.password")];
  const text = slips.map((each) => `${each.user.name}\n${location.origin}\n${username}: ${each.user.username}\n${password}: ${each.password}\n`).join("\n");
  const download = <Button asChild variant="soft"><a download="passwords.txt" href={`data:text/plain;charset=utf-8,${encodeURIComponent(`\ufeff${text}`)}`}><Download size={14} /> {translate("usernames.download")}</a></Button>;
  return (
    <FormDialog title={translate("usernames.slips")} width={520} onClose={onClose} footer={download}>
      <Notice colour="amber">{translate("usernames.once")}</Notice>
      <ul className="divide-y divide-(--gray-4) wrap-anywhere">
        {slips.map(({ user, password: own }) => (
          <li key={user.username} className="py-2">
            <p className="font-medium">{user.name}</p>
            <p className={MUTED}>{username}: <code className="text-(--gray-12) select-all">{user.username}</code></p>
            <p className={MUTED}>{password}: <code className="text-(--gray-12) select-all">{own}</code></p>
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
