"""Run the `pix2code` command from a checkout."""

if __name__ == "__main__":
    from pix2code_tf.cli import main

    main()
