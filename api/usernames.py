import strawberry

from api.core.context import Info, parse_id, parse_optional_id
from api.core.fields import about
from api.users import User
from domain.invites import usernames


@strawberry.type(description="An account, with the password that was just made for it.")
class IssuedPassword:
    user: User = about("The student.")
    password: str = about("Pass it on now: it can't be read again.")


@strawberry.input(description="A student who has no email.")
class StudentAccountInput:
    username: str = about("3 to 40 Latin letters, digits, dots, hyphens or underscores, unique in the installation.")
    name: str = about("The name that others will see.")


@strawberry.input(description="Accounts to make.")
class CreateStudentAccountsInput:
    organization_id: strawberry.ID = about("The organisation that they join as students.")
    students: list[StudentAccountInput] = about(f"Up to {usernames.MOST_AT_ONCE}.")
    course_id: strawberry.ID | None = about("One of its courses to enrol them in.", default=None)


@strawberry.input(description="A student whose password is forgotten.")
class ResetStudentPasswordInput:
    organization_id: strawberry.ID = about("The organisation that made the account.")
    user_id: strawberry.ID = about("The student.")


@strawberry.type
class Mutation:
    @strawberry.mutation(description="Make accounts that sign in by username: all of them, or none. For admins.")
    async def create_student_accounts(self, info: Info, input: CreateStudentAccountsInput) -> list[IssuedPassword]:
        pupils = [usernames.Pupil(each.username, each.name) for each in input.students]
        async with info.context.work() as work:
            issued = await usernames.create(
                work, parse_id(input.organization_id), pupils, parse_optional_id(input.course_id)
            )
        return [IssuedPassword(user=User.of(user), password=password) for user, password in issued]

    @strawberry.mutation(
        description="Give such an account a new password, unless another organisation shares it. For admins."
    )
    async def reset_student_password(self, info: Info, input: ResetStudentPasswordInput) -> IssuedPassword:
        async with info.context.work() as work:
            user, password = await usernames.reset_password(
                work, parse_id(input.organization_id), parse_id(input.user_id)
            )
        return IssuedPassword(user=User.of(user), password=password)
