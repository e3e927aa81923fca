"""Given names, which tell `Priya Nair` from `Release Notes`."""

from wikifold.names.likeness import other_forms
from wikifold.names.words import word_set

# Frequent names of other languages, and recent English ones, that the nicknames package lacks.
_MORE = word_set("""
    abdul abdullah aditya ahmad ahmed aiko aisha akira alejandro alessandro alexei ali alina amara amir amit
    ana anders andrei anil anja anke antoine anya arjun arnaud astrid ayumi bjorn brett bruce bruno camille
    carlos carmen chen chiara chloe christoph claire colin craig dana daniela darren dean deepak derek diego
    dieter dmitri dmitry dylan elena elif emma enrique erik ethan eva farah fatima felix femi fernando fiona
    francesca francesco francois gareth gavin giovanni giulia giuseppe grace graham guillaume hamid hana hans
    hao haruka haruto hassan hazel hector heidi helga henrik hiro hiroshi holly hugo hussein ian ibrahim igor
    imran ines ingrid irina ivan jacques jamal jan javier jens jill jin joao johan jonas jorge jose juan jun
    kai kara karen karim karl katja kavya keiko keith kelly kenji kenta khalid kiran klaus kofi kwame kyle
    lars laura laurent layla leila lena liam lina ling lisa logan luca lucas lucia luis lukas magnus mahmoud
    malik manuel marco marek maria mariam marie mario marius marlene marta mateo mathieu matteo maya megan
    mehmet mei mia miguel mika mikhail ming mira mohamed mohammad mohammed muhammad mustafa nadia naoki naomi
    natasha neha neil nicole nigel nikhil niko nikolai nils nina noah noor nora olga olivier omar oscar owen
    pablo paolo paula pavel pedro petra pierre piotr pooja pradeep priya rachel rafael rahul raj rajesh ramon
    rania ravi renee reza ricardo roberto rodrigo rohan rosa ryan ryo sakura samantha samir sana sandeep
    sanjay santiago sara satoshi scott sean sergei sergey sergio shane simon sofia sophie stefan stuart sunil
    suresh sven takashi takeshi tanya tara tariq taro thierry todd tomas tomoko toni travis trevor tyler
    ursula uwe valentina vijay vikram viktor vladimir wayne wei wesley wolfgang xavier xin yan yara yasmin
    yuki yuri yusuf yuto zainab zara zoe andrés björn françois inés josé joão jürgen lucía maría tomás
""")
# Names that are more often ordinary words or places.
AMBIGUOUS = word_set("""
    america april art asia august austin bay bell bill brand buck bud buddy california cam carolina charlotte
    chat chip christian city claude con dallas day dean dev doc don dot duke duty early eddy faith field
    florida ford free gene georgia grace grant green gum guy hall hop hope hub india jersey job jordan joy
    june king lane lee link long love major man march mark mat max may mercy miles mini net page paris pat
    patience penny philadelphia plan pleasant pony rich river rob rod roll root rose ruby san sandy see sue
    sunny swift sydney tick trace van vice victoria virginia wash washington west will win wood york young
""")


def is_given_name(word: str) -> bool:
    return word in _MORE or bool(other_forms(word))
