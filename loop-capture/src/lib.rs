//! Records a target as a stream of observations for Loop.
