import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0003_tracker")]

    operations = [
        migrations.RemoveConstraint("horderules", "one_horde_ruling"),
        migrations.RenameModel("HordeRules", "FightRules"),
        migrations.AddField(
            model_name="fightrules",
            name="dead_at",
            field=models.IntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(-999), django.core.validators.MaxValueValidator(0)], verbose_name="dead at"),
        ),
        migrations.AddField(
            model_name="fightrules",
            name="down_at",
            field=models.SmallIntegerField(choices=[(0, "At 0 health"), (-1, "Below 0 health")], default=0, verbose_name="down"),
        ),
        migrations.AddField(
            model_name="fightrules",
            name="gm_rules_death",
            field=models.BooleanField(default=False, verbose_name="Dead only when I say"),
        ),
        migrations.AddField(
            model_name="fightrules",
            name="initiative",
            field=models.CharField(blank=True, choices=[("", "As the game has it"), ("side", "One roll for each side"), ("individual", "Everyone rolls their own")], max_length=10),
        ),
        migrations.AddField(
            model_name="fightrules",
            name="nameless_die",
            field=models.BooleanField(default=False, verbose_name="Nameless foes simply die at 0"),
        ),
        migrations.AddConstraint(
            model_name="fightrules",
            constraint=models.UniqueConstraint(fields=("campaign",), name="one_fight_ruling"),
        ),
    ]
