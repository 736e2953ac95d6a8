import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.common.refusals import Refused
from tables.groups.class_list import MAX_CHARACTERS, MAX_LINES, read

THREE = ["Ann Lee", "José de la Cruz", "Bo O'Neil"]


def names(pasted):
    return [line.name for line in read(pasted) if line.name]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Lee\nJosé de la Cruz\nBo O'Neil",
        "\ufeff  Ann\u00a0Lee \r\n\r\nJose\u0301 de la  Cruz\r\n---\r\nBo O'Neil\r\n",
        "Period 3\n\nAnn Lee\nJosé de la Cruz\nBo O'Neil\nTotal: 3",
        "Maths 101, autumn\nName\nAnn Lee\nJosé de la Cruz\nBo O'Neil",
        "7B Maths\nAnn Lee\nJosé de la Cruz\nBo O'Neil",
        "1. Ann Lee\n2) José de la Cruz\n10. Bo O'Neil",
        "1 Ann Lee\n2 José de la Cruz\n3 Bo O'Neil",
        "• Ann Lee\n- José de la Cruz\n* Bo O'Neil",
        '"Ann Lee"\n"José de la Cruz"\n"Bo O\'Neil"',
        "Ann Lee <a@x.test>\nJosé de la Cruz j@x.test\nBo O'Neil",
        "To: Ann Lee <a@x.test>; José de la Cruz <j@x.test>;\nCc: Bo O'Neil <b@x.test>",
        "Class 7B\nAnn Lee <a@x.test>, José de la Cruz <j@x.test>,\nBo O'Neil",
        "Sent: Monday\nTo: Ann Lee <a@x.test>; José de la Cruz; Bo O'Neil <b@x.test>",
        "Name,Parent\nAnn Lee <a@x.test>,Mrs Lee <m@x.test>\nJosé de la Cruz,\nBo O'Neil,Mr O'Neil",
        "Ann Lee, José de la Cruz, Bo O'Neil",
        "Ann Lee,\nJosé de la Cruz,\nBo O'Neil",
        "1\tAnn Lee\ta@x.test\n2\tJosé de la Cruz\t\n\t\t\n3\tBo O'Neil\tb@x.test",
        "S101\tAnn\tLee\t7B\nS102\tJosé\tde la Cruz\t7B\nS103\tBo\tO'Neil\t7B",
        "Ann Lee\tF\tRed\nJosé de la Cruz\tM\tBlue\nBo O'Neil\tM\tRed",
        "Class list\t\t\nAnn\tLee\nJosé\tde la Cruz\nBo\tO'Neil",
        "Ann,Lee,a@x.test\nJosé,de la Cruz,j@x.test\nBo,O'Neil,b@x.test",
        "7B;;\n;;\nNo.;Surname;First name\n1;Lee;Ann\n2;de la Cruz;José\n3;O'Neil;Bo",
        "| No. | Name |\n|--:|---|\n| 1 | Ann Lee |\n| 2 | José de la Cruz |\n| 3 | Bo O'Neil |",
        "| Ann | Lee |\n| José | de la Cruz |\n| Bo | O'Neil |",
        "First,Last\nAnn,Lee\nJosé,de la\tCruz\nBo,O'Neil",
        "Name;Vorname\nLee;Ann\nde la Cruz;José\nO'Neil;Bo",
        "Name\tSurname\nAnn\tLee\nJosé\tde la Cruz\nName\tSurname\nBo\tO'Neil",
        "Nombre\nAnn Lee\nJosé de la Cruz\nBo O'Neil",
        "Lista de tercero\nAnn Lee\nJosé de la Cruz\nBo O'Neil",
        "N.º;Apellidos;Nombre(s);Correo\n1;Lee;Ann;\n2;de la Cruz;José;j@x.test\n3;O'Neil;Bo;",
        "Tutor\tAlumno/a\nSra. K\tAnn Lee\nSra. K\tJosé de la Cruz\nSra. K\tBo O'Neil",
        "Nombre del alumno,Grupo\nAnn Lee,Rojo\nJosé de la Cruz,Azul\nBo O'Neil,Rojo",
        "Nombre y apellidos,Nombre\nAnn Lee,Ann\nJosé de la Cruz,José\nBo O'Neil,Bo",
        "Primer apellido;Segundo apellido;Nombre\nLee;;Ann\nde la;Cruz;José\nO'Neil;;Bo",
        "Nombres,Apellido paterno,Apellido materno\nAnn,Lee,\nJosé,de la,Cruz\nBo,O'Neil,",
        "Full name,First name\nAnn Lee,Ann\nJosé de la Cruz,José\nBo O'Neil,Bo",
        "Teacher,Student,Student name\nMs K,11,Ann Lee\nMs K,12,José de la Cruz\nMs K,13,Bo O'Neil",
        'Pupil,Notes\nAnn Lee,"Late,\noften"\nJosé de la Cruz,\n"Bo O\'Neil",',
        "Student\tID\n  Points Possible\t\nAnn Lee\t1\nJosé de la Cruz\t2\nBo O'Neil\t3",
        "Last Name,First Name,Quiz\nDate,,Jan 3\nPoints,,9\nLee,Ann,9\nde la Cruz,José,8\n"
        "O'Neil,Bo,7\nClass average,,8",
        "Name\tScore\nAnn Lee\t9\nJosé de la Cruz\t8\nBo O'Neil\t7\nAverage\t8\nTotal\t24",
        "Teacher: Ms Reed\nRoom: 12\nAnn Lee\nJosé de la Cruz\nBo O'Neil\nPrinted 03/01/2027",
        "Group A\nAnn Lee\nPage 1 of 2\nGroup B\nJosé de la Cruz\nBoys\nBo O'Neil",
        "1 Ann Lee 10023 10 F\n2 José de la Cruz 10024 10 M\n3 Bo O'Neil 10025 11 M",
        "Ann Lee (S1023)\nJosé de la Cruz 25/12/2011\nBo O'Neil - 10025",
        "1.- Ann Lee\n2-José de la Cruz\nc) Bo O'Neil",
        "☐ Ann Lee\n☐ José de la Cruz\n☐ Bo O'Neil",
        '"Ann Lee" <a@x.test>, "José de la Cruz" <j@x.test>, "Bo O\'Neil" <b@x.test>',
        "Legal Surname\tPreferred Forename\nLee\tAnn\nde la Cruz\tJosé\nO'Neil\tBo",
        "LName,FName\nLee,Ann\nde la Cruz,José\nO'Neil,Bo",
        "First Name Last Name\nAnn Lee\nJosé de la Cruz\nBo O'Neil",
        "Time\tWhat is your name?\n10:01\tAnn Lee\n10:02\tJosé de la Cruz\n10:03\tBo O'Neil",
        "Ms\tAnn\tLee\tFemale\nMr\tJosé\tde la Cruz\tMale\nMr\tBo\tO'Neil\tMale",
        "Present\tAnn Lee\nAbsent\tJosé de la Cruz\nPresent\tBo O'Neil",
        "Ann Lee\talee\nJosé de la Cruz\tjcruz\nBo O'Neil\tboneil",
        "Ann Lee\tAnn\nJosé de la Cruz\tJosé\nBo O'Neil\tBo",
        "Ann Lee\tMay Lee\nJosé de la Cruz\tAna Cruz\nBo O'Neil\tPat O'Neil",
        "Ann Lee, Red\nJosé de la Cruz, Blue\nBo O'Neil, Red",
    ],
)
def test_a_list_gives_the_same_names_however_it_is_laid_out(pasted):
    assert names(pasted) == THREE


@pytest.mark.parametrize(
    "listed",
    [
        ["Lee, Ann", "de la Cruz, José", "Ray, Bo"],
        ["Ann", "Martin King, Jr.", "Bo"],
        ["Ann", "", "Bo", "Cy"],
        ["Pupil 1", "Pupil 2", "Pupil 3"],
        ["Pupil 1001", "Pupil 1002", "Pupil 1003"],
        ["Team A", "Team B", "Team C"],
        ["Lee, Ann", "King, Jr., Martin", "Ray, Bo", "Cher"],
        ["Date, Kimiko", "Page, Jo", "Ray, Bo"],
        ["García López, María José", "Pérez Ruiz, Juan Luis", "Sanz Gil, Ana Belén"],
        ["Zed1z"],
        ["Alberto Lista", "Bo Ray", "Ana de Grado"],
        ["Ann Lee", "Ann Lee 2", "Bo Ray"],
        ['"Bud" Smith', "=1+A1", "<b>Cy</b>"],
        ["王小明", "محمد علي", "สมชาย"],
    ],
)
def test_names_that_look_like_something_else_are_kept_as_they_are(listed):
    assert names("\n".join(listed)) == list(filter(None, listed))


@pytest.mark.parametrize("header", ["Name", "Student Name (Last, First)", "Apellidos y nombre"])
def test_one_column_under_its_header_keeps_both_halves_of_each_name(header):
    assert names(f"{header}\nLee, Ann\nRay, Bo") == ["Lee, Ann", "Ray, Bo"]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_two_surnames_are_not_taken_for_a_whole_name(gap):
    pasted = f"García{gap}López\tMaría José\nPérez{gap}Ruiz\tJuan\nSanz{gap}Gil\tAna"
    assert names(pasted) == ["García López María José", "Pérez Ruiz Juan", "Sanz Gil Ana"]


def test_first_names_may_repeat_in_a_long_list():
    listed = [f"Gil {chr(0x410 + n)}z, Ana{chr(97 + n % 16)}" for n in range(32)]
    assert names("\n".join(listed)) == listed


def test_names_may_run_on_over_several_lines():
    assert names("Al Lee, Bo Ray, Cy,\nDi, Ed Wood, Flo\nGus") == [
        "Al Lee", "Bo Ray", "Cy", "Di", "Ed Wood", "Flo", "Gus",
    ]  # fmt: skip


def test_a_surname_is_not_taken_for_a_heading():
    assert names("Ann\tLee\nGary\tPlayer\nJo\tLast") == ["Ann Lee", "Gary Player", "Jo Last"]


def test_what_is_left_out_is_reported_with_its_line():
    lines = read("Period 3\n\nName,Mail\nAnn,a@x.test\n,b@x.test")
    assert [(line.number, line.text) for line in lines if not line.name] == [
        (1, "Period 3"),
        (3, "Name,Mail"),
        (5, ",b@x.test"),
    ]


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("a" * (MAX_CHARACTERS + 1), "at most"),
        ("a\n" * (MAX_LINES + 1), "at most"),
        ('Ann,Lee\n"Bo,Ray\nCy,Young', "Line 2 has a stray quotation mark"),
    ],
    ids=["characters", "lines", "quotation mark"],
)
def test_a_list_that_cannot_be_read_says_why(pasted, said):
    with pytest.raises(Refused, match=said):
        read(pasted)


@settings(max_examples=150, derandomize=True)
@given(st.lists(st.sampled_from([*'\t,;"\n\n @1\0', "Ann", "Name", "Last", "Class"])).map("".join))
def test_any_text_is_read_or_refused(pasted):
    try:
        found = names(pasted)
    except Refused:
        return
    assert all(name == name.strip() and "\n" not in name for name in found)
