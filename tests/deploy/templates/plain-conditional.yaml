Conditions:
  Never: !Equals [!Ref AWS::StackName, ""]
Resources:
  Absent:
    Type: AWS::SNS::Topic
    Condition: Never
  Holder:
    Type: AWS::SQS::Queue
    Properties:
      Tags: [{Key: Topic, Value: !Ref Absent}]
