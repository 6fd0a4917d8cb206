"""The screens that are kept as snapshots: a rule set, and the keys that lead there."""

AMBUSH = "3i12 40 77 3\r:reveal all\rwanyone moves\r:attack ines s3 =9 pain=90\rn"
HACK = ":begin hack ines security=12\r:step =10 counter=90\r:step =30 counter=5\r"
# One smuggler is dead, one has fled, and Teo is hurt.
MID_FIGHT = (
    f"{AMBUSH}:attack s4 teo =20 location=5\r=30\r:attack ines s1 =1 location=1\r"
    ":leave s2 fled\r:damage s1 wounds=9\r:attack wren s5 =90\r:attack ines s3 =99\r"
    ':set s3 notes="Runs if the boss falls."\r:pin -1 rain\r/ines\r'
)
SCENES = {
    "fight": ("current", MID_FIGHT),
    "fight-results": ("current", f"{MID_FIGHT}:damage s3 s4 s5 s6 dc=6 qr=3\r"),
    "task-rolled": ("current", "2lljj jjjj -w=31\r"),
    "characters": ("current", ":set teo wounds=2 fatigue=1 shaken\r1jjljj"),
    "task": ("current", "2a-1darkness\rpa-2range\rdwll"),
    "task-line": ("current", "6t17x4-2-2+1+2+1"),
    "combat": ("current", f"{AMBUSH}ateo knife -1"),
    "interaction": ("current", "4r=20\rc=30\rr=20\r"),
    "procedures": ("current", HACK),
    "log": ("current", f"{HACK}t17x4 -1range =40\r6"),
    "rules": ("current", "7\x07"),
    "notes": ("current", "8\rjj\rk\rjj"),
    "notes-table": ("current", "8jjjjjp=4\r"),
    "notes-block": ("current", "8hjj\r\rjj"),
    "notes-search": ("current", "8/quill\rj"),
    "notes-on-a-sheet": ("current", "8l\r"),
    "palette": ("current", ":p"),
    "help": ("current", "3\x07?"),
    "help-search": ("current", "3\x07?/ammo"),
    "palette-words": ("current", ":clue"),
    "form": ("current", "1aAmy Kwan\tp\tBush pilot\t8\t\t13\t\t\t\t\taircraft L5, cars 17x4"),
    "party": ("current", ":set teo wounds=2\r1vjjl"),
    "interaction-history": ("current", "4r=20\rc=30\rp=10 resist=90\r:meet quill teo =95\r\r"),
    "procedures-list": ("current", "5\x07jjjj"),
    "1986-characters": ("1986", "1\x07"),
    "1986-task": ("1986", "2\x07lj"),
    "1986-combat": ("1986", "3i20\rwaim s1\ras1 20m half cover"),
    "1986-rules": ("1986", "7\x07/damage\r"),
    "decisive-characters": ("decisive", "1\x07"),
    "decisive-task": ("decisive", "2v:task teo strength/melee hammer factor=skill fudge=0\r"),
    "decisive-combat": ("decisive", "3i:count s1 hits +2\raagility/ranged bow vs s1 agility/melee"),
    "decisive-log": ("decisive", "tines agility/ranged\r:award teo\r6"),
    "decisive-rules": ("decisive", "7\x07"),
}
