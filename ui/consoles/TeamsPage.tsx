import { Button } from "@radix-ui/themes";
import { Plus, Users } from "lucide-react";
import { useState } from "react";

import { formatDay, translate } from "../browser/i18n";
import { useFetched } from "../items/api";
import { Awaited } from "../items/Awaited";
import { complain } from "../studio/api";
import { Check, TextInput } from "../studio/fields";
import { FormDialog } from "../studio/FormDialog";
import { Empty, Menu } from "../studio/parts";
import { More } from "../study/parts";
import { call, courseChoices, fetchAll, mutate, useList, useOwnId } from "./api";
import { useForm } from "./forms";
import type { Member } from "./Members";
import { doing, Line, Lines, Panel, Screen, Soft } from "./parts";

type Team = { id: string; name: string; size: number; courses: { courseId: string; title: string; dueDate: string | null }[] };

export function TeamsPage() {
  const [id, [form, open], [peopled, setPeopled]] = [useOwnId(), useForm(), useState<Team>()];
  const teams = useList<Team>("Teams", { id });
  const title = translate("teams.new");
  const adder = <Button onClick={() => open({ title, action: translate("common.create"), fields: [{ name: "name", label: translate("console.name") }], save: (values) => mutate("CreateTeam", { organizationId: id, ...values }).then(teams.reload) })}><Plus size={14} /> {title}</Button>;
  async function assign(team: Team, values?: object) {
    open({
      title: translate("teams.assign"),
      hint: translate("teams.assignHint"),
      fields: [{ name: "courseId", label: translate("console.course"), options: await courseChoices(id) }, { name: "dueDate", kind: "date", label: translate("teams.due") }],
      values,
      save: ({ courseId, dueDate }) => mutate("AssignTeamCourse", { teamId: team.id, courseId, dueDate: dueDate || null }).then(teams.reload),
    });
  }
  return (
    <Screen title={translate("teams.title")} hint={translate("teams.hint")}>
      <Awaited fetched={teams}>
        {({ rows }) => !rows.length ? <Empty icon={Users} title={translate("teams.none")} hint={translate("teams.noneHint")}>{adder}</Empty> : (
          <>
            <div>{adder}</div>
            {rows.map((team) => (
              <Panel key={team.id} title={team.name} hint={translate("members.count", { taken: team.size })} action={<>
                <Soft color="gray" onClick={() => setPeopled(team)}>{translate("teams.people")}</Soft>
                <Soft onClick={() => assign(team).catch(complain)}>{translate("teams.assign")}</Soft>
                <Menu label={`${translate("common.more")}: ${team.name}`} choices={[doing(translate("common.delete"), () => call("DeleteTeam", { id: team.id }), teams.reload, translate("teams.confirmDelete"))]} />
              </>}>
                <Lines>
                  {team.courses.map(({ courseId, title, dueDate }) => (
                    <Line key={courseId} title={title} detail={dueDate ? translate("teams.dueOn", { day: formatDay(dueDate) }) : translate("teams.notDue")} choices={[
                      { label: translate("console.change"), run: () => assign(team, { courseId, dueDate }).catch(complain) },
                      doing(translate("common.remove"), () => mutate("UnassignTeamCourse", { teamId: team.id, courseId }), teams.reload),
                    ]} />
                  ))}
                </Lines>
              </Panel>
            ))}
          </>
        )}
      </Awaited>
      <More pages={teams} />
      {form}
      {peopled && <People team={peopled} onSaved={teams.reload} onClose={() => setPeopled(undefined)} />}
    </Screen>
  );
}

function People({ team, onSaved, onClose }: { team: Team; onSaved: () => Promise<void>; onClose: () => void }) {
  const [id, [search, setSearch], [changes, setChanges]] = [useOwnId(), useState(""), useState<Record<string, boolean>>({})];
  const [members, held] = [useList<Member>("ConsoleMembers", { id, search }, "members"), useFetched(() => fetchAll<{ id: string }>("TeamPeople", { id: team.id }, "people"), [])];
  const those = (isIn: boolean) => Object.keys(changes).filter((each) => changes[each] === isIn);
  return (
    <FormDialog title={team.name} width={520} onSave={() => mutate("ChangeTeamPeople", { teamId: team.id, add: those(true), remove: those(false) }).then(onSaved)} onClose={onClose}>
      <TextInput label={translate("members.search")} isQuiet type="search" value={search} onChange={setSearch} />
      <Awaited fetched={held}>
        {(inTeam) => <Awaited fetched={members}>{({ rows }) => rows.map(({ user }) => <Check key={user.id} label={user.name} hint={user.signInName} value={changes[user.id] ?? inTeam.some((each) => each.id === user.id)} onChange={(isIn) => setChanges({ ...changes, [user.id]: isIn })} />)}</Awaited>}
      </Awaited>
      <More pages={members} />
    </FormDialog>
  );
}
