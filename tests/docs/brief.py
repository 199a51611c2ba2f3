"""`pix2code`, with training's batch and validation cut small. Its options reach only the number of steps."""

from dataclasses import replace


def brief(make_plan):
    def make(*arguments, **options):
        plan = make_plan(*arguments, **options)
        data, training = (
            replace(plan.recipe.data, validation_screens=4),
            replace(plan.recipe.training, batch=2),
        )
        return replace(plan, recipe=replace(plan.recipe, data=data, training=training))

    return make


if __name__ == "__main__":
    from pix2code_tf.cli import main
    from pix2code_tf.training import plan

    plan.make_plan = brief(plan.make_plan)
    main()
